#include "models/flock/lettering.hpp"

#include <stb_truetype.h>

#include <algorithm>

#include "core/embedded.hpp"
#include "core/text.hpp"

namespace motes::flock {
namespace {

constexpr double ink_per_bird = 24;
constexpr double pixels_per_bird = 16;
constexpr double max_pixels = 1e6;
constexpr float trial_height = 24;
constexpr int missing_glyph_square = 0x25A1;

struct Pixel {
  int x;
  int y;
};

/// Spaces, controls, joiners and variation selectors.
bool is_blank(char32_t letter) {
  return letter <= ' ' || (letter >= 0x7F && letter <= 0xA0) ||
         (letter >= 0x2000 && letter <= 0x200F) || (letter >= 0xFE00 && letter <= 0xFEFF) ||
         letter == 0x3000;
}

/// Presentation forms, mostly Arabic, that `is_blank` wrongly includes. Saved scenes rely on that.
bool is_left_blank(char32_t letter) { return letter >= 0xFE10 && letter < 0xFEFF; }

class Font {
 public:
  Font() {
    stbtt_InitFont(&font_,
                   reinterpret_cast<const unsigned char*>(
                       embedded_file(embedded_fonts(), "Inter-Bold.otf").data()),
                   0);
  }

  bool has(char32_t letter) const {
    return is_blank(letter) || stbtt_FindGlyphIndex(&font_, static_cast<int>(letter)) != 0;
  }

  /// The inked pixels of centered lines, with y up.
  std::vector<Pixel> rasterize(const std::vector<std::u32string>& lines, float line_height) const {
    const float scale = stbtt_ScaleForPixelHeight(&font_, line_height);
    std::vector<Pixel> pixels;
    float baseline = 0;
    for (const std::u32string& line : lines) {
      float pen = 0;
      for (const char32_t letter : line) pen -= advance(letter) * scale / 2;
      for (const char32_t letter : line) {
        add_glyph(glyph(letter), scale,
                  {static_cast<int>(std::floor(pen)), static_cast<int>(baseline)}, pixels);
        pen += advance(letter) * scale;
      }
      baseline -= line_height;
    }
    return pixels;
  }

 private:
  int glyph(char32_t letter) const {
    return stbtt_FindGlyphIndex(
        &font_,
        is_blank(letter) ? ' ' : (has(letter) ? static_cast<int>(letter) : missing_glyph_square));
  }

  /// With a little tracking, since birds wander and would blur close letters into one.
  float advance(char32_t letter) const {
    int width = 0;
    stbtt_GetGlyphHMetrics(&font_, glyph(letter), &width, nullptr);
    return 1.08f * static_cast<float>(width);
  }

  void add_glyph(int index, float scale, Pixel origin, std::vector<Pixel>& pixels) const {
    Pixel from{};
    Pixel to{};
    stbtt_GetGlyphBitmapBox(&font_, index, scale, scale, &from.x, &from.y, &to.x, &to.y);
    const int width = to.x - from.x;
    const int height = to.y - from.y;
    std::vector<unsigned char> coverage(static_cast<std::size_t>(width) *
                                        static_cast<std::size_t>(height));
    stbtt_MakeGlyphBitmap(&font_, coverage.data(), width, height, width, scale, scale, index);
    for (int i = 0; i < width * height; ++i) {
      if (coverage[static_cast<std::size_t>(i)] >= 128)
        pixels.push_back({origin.x + from.x + i % width, origin.y - from.y - i / width});
    }
  }

  stbtt_fontinfo font_{};
};

/// Breaks at spaces where it can, so that the block is about as wide as a window.
std::vector<std::u32string> wrapped_lines(const std::u32string& text) {
  const auto longest = std::max<std::size_t>(
      14, static_cast<std::size_t>(2.1 * std::sqrt(static_cast<double>(text.size()))));
  std::vector<std::u32string> lines(1);
  for (const char32_t letter : text) {
    if (letter == '\n') {
      lines.emplace_back();
      continue;
    }
    std::u32string& line = lines.back();
    line += letter;
    if (line.size() <= longest) continue;
    const std::size_t space = line.rfind(' ');
    std::u32string rest = line.substr(space == std::u32string::npos ? longest : space + 1);
    line.resize(std::min(space, longest));
    lines.push_back(std::move(rest));
  }
  return lines;
}

/// A pixel's rank along Hilbert's curve, on which neighbors stay near each other.
std::uint64_t hilbert_rank(std::uint32_t x, std::uint32_t y) {
  std::uint64_t rank = 0;
  for (std::uint32_t bit = 1U << 19U; bit > 0; bit /= 2) {
    const bool right = (x & bit) != 0;
    const bool up = (y & bit) != 0;
    rank = 4 * rank + (right ? (up ? 2 : 3) : (up ? 1 : 0));
    if (up) continue;
    std::swap(x, y);
    x = right ? ~x : x;
    y = right ? ~y : y;
  }
  return rank;
}

}  // namespace

Lettering::Lettering(const std::string& text, std::size_t birds) : birds_(birds) {
  const Font font;
  const std::vector<std::u32string> lines = wrapped_lines(code_points(text));
  const auto trial_pixels = static_cast<double>(font.rasterize(lines, trial_height).size());
  if (trial_pixels == 0 || birds == 0) return;
  const double wanted_pixels = std::min(max_pixels, pixels_per_bird * static_cast<double>(birds));
  const std::vector<Pixel> pixels = font.rasterize(
      lines,
      trial_height * static_cast<float>(std::max(1.0, std::sqrt(wanted_pixels / trial_pixels))));

  Pixel low = pixels.front();
  Pixel high = low;
  for (const Pixel pixel : pixels) {
    low = {std::min(low.x, pixel.x), std::min(low.y, pixel.y)};
    high = {std::max(high.x, pixel.x), std::max(high.y, pixel.y)};
  }
  const auto units_per_pixel = static_cast<float>(
      std::sqrt(ink_per_bird * static_cast<double>(birds) / static_cast<double>(pixels.size())));
  const auto from_corner = [&](Pixel pixel) {
    return Vec3{static_cast<float>(pixel.x - low.x), static_cast<float>(pixel.y - low.y)} *
           units_per_pixel;
  };
  size_ = from_corner({high.x + 1, high.y + 1});

  std::vector<std::pair<std::uint64_t, Vec3>> ranked;
  ranked.reserve(pixels.size());
  for (const Pixel pixel : pixels) {
    ranked.emplace_back(hilbert_rank(static_cast<std::uint32_t>(pixel.x - low.x),
                                     static_cast<std::uint32_t>(pixel.y - low.y)),
                        from_corner(pixel) - from_corner(high) * 0.5f);
  }
  std::sort(ranked.begin(), ranked.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  for (const auto& [rank, point] : ranked) ink_.push_back(point);
}

std::size_t Lettering::letters_in(const std::string& text) {
  const std::u32string letters = code_points(text);
  return letters.size() -
         static_cast<std::size_t>(std::count_if(letters.begin(), letters.end(), is_blank));
}

std::u32string Lettering::missing_letters(const std::string& text) {
  const Font font;
  std::u32string missing;
  for (const char32_t letter : code_points(text)) {
    if ((!font.has(letter) || is_left_blank(letter)) &&
        missing.find(letter) == std::u32string::npos)
      missing += letter;
  }
  return missing;
}

std::vector<Vec3> Lettering::slots() const {
  // Equal stretches of the curve are compact patches of equal area. A slot is the middle of one.
  std::vector<Vec3> slots;
  for (std::size_t i = 0; i < birds_ && !ink_.empty(); ++i) {
    const Vec3* begin = ink_.data() + i * ink_.size() / birds_;
    const Vec3* end = std::max(begin + 1, ink_.data() + (i + 1) * ink_.size() / birds_);
    Vec3 middle;
    for (const Vec3* point = begin; point != end; ++point)
      middle = middle + *point * (1 / static_cast<float>(end - begin));
    slots.push_back(*std::min_element(
        begin, end, [&](Vec3 a, Vec3 b) { return length(a - middle) < length(b - middle); }));
  }
  return slots;
}

}  // namespace motes::flock

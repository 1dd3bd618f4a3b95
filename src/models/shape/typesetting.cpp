#include "models/shape/typesetting.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <cmath>

#include "core/embedded.hpp"
#include "core/text.hpp"

namespace motes {
namespace {

constexpr int missing_glyph_square = 0x25A1;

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
  std::vector<InkPixel> rasterize(const std::vector<std::u32string>& lines,
                                  float line_height) const {
    const float scale = stbtt_ScaleForPixelHeight(&font_, line_height);
    std::vector<InkPixel> pixels;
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

  /// With a little tracking, since particles wander and would blur close letters into one.
  float advance(char32_t letter) const {
    int width = 0;
    stbtt_GetGlyphHMetrics(&font_, glyph(letter), &width, nullptr);
    return 1.08f * static_cast<float>(width);
  }

  void add_glyph(int index, float scale, InkPixel origin, std::vector<InkPixel>& pixels) const {
    InkPixel from{};
    InkPixel to{};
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

}  // namespace

std::vector<InkPixel> typeset(const std::string& text, float line_height) {
  return Font().rasterize(wrapped_lines(code_points(text)), line_height);
}

InkBounds ink_bounds(std::span<const InkPixel> pixels) {
  InkBounds bounds{pixels.front(), pixels.front()};
  for (const InkPixel pixel : pixels) {
    bounds.low = {std::min(bounds.low.x, pixel.x), std::min(bounds.low.y, pixel.y)};
    bounds.high = {std::max(bounds.high.x, pixel.x), std::max(bounds.high.y, pixel.y)};
  }
  return bounds;
}

std::size_t inked_letters_in(const std::string& text) {
  const std::u32string letters = code_points(text);
  return letters.size() -
         static_cast<std::size_t>(std::count_if(letters.begin(), letters.end(), is_blank));
}

std::u32string letters_missing_in_font(const std::string& text) {
  const Font font;
  std::u32string missing;
  for (const char32_t letter : code_points(text)) {
    if ((!font.has(letter) || is_left_blank(letter)) &&
        missing.find(letter) == std::u32string::npos)
      missing += letter;
  }
  return missing;
}

}  // namespace motes

#include "studio/contact_sheet.hpp"

#include <fmt/core.h>
#include <stb_truetype.h>

#include <algorithm>

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "motes/drawing.hpp"

namespace motes {
namespace {

constexpr Color paper{17, 19, 26};
constexpr Color ink{230, 232, 238};
constexpr Color faint_ink{150, 157, 176};
constexpr Color min_color{38, 52, 110};
constexpr Color max_color{214, 74, 62};
constexpr int max_sheet_side = 8192;
constexpr int min_cell = 60;
constexpr int gap = 6;
constexpr int bar_height = 24;
constexpr int margin = 24;

/// An image to draw on, with y running down.
class Sheet {
 public:
  explicit Sheet(Size size) : image(size) {
    const std::string_view font = embedded_file(embedded_fonts(), "Inter-Regular.otf");
    stbtt_InitFont(&font_, reinterpret_cast<const unsigned char*>(font.data()), 0);
    fill(0, 0, size, paper);
  }

  void fill(int left, int top, Size size, Color color) {
    for (int y = top; y < top + size.height; ++y) {
      for (int x = left; x < left + size.width; ++x) blend(x, y, color, 1);
    }
  }

  void paste(int left, int top, int side, const Image& picture) {
    const int shrink = picture.size.width / side;
    for (int y = 0; y < side && picture.size.height == picture.size.width; ++y) {
      for (int x = 0; x < side; ++x) {
        for (int sample = 0; sample < shrink * shrink; ++sample) {
          const std::uint8_t* from =
              picture.pixel(x * shrink + sample % shrink, y * shrink + sample / shrink);
          blend(left + x, top + side - 1 - y, {from[0], from[1], from[2]},
                1.0f / static_cast<float>(sample + 1));
        }
      }
    }
  }

  /// Writes within `room` pixels from `left`, and cuts off what is longer. `align` is 0 for the
  /// left and 1 for the right.
  void write(const std::string& words, int left, int room, float align, int baseline, float height,
             Color color) {
    const float scale = stbtt_ScaleForPixelHeight(&font_, height);
    const auto advance = [&](char32_t letter) {
      int width = 0;
      stbtt_GetCodepointHMetrics(&font_, static_cast<int>(letter), &width, nullptr);
      return scale * static_cast<float>(width);
    };
    const std::u32string letters = code_points(words);
    float spare = static_cast<float>(room);
    for (const char32_t letter : letters) spare -= advance(letter);
    float pen = static_cast<float>(left) + std::max(0.0f, spare) * align;
    for (const char32_t letter : letters) {
      if (pen + advance(letter) > static_cast<float>(left + room + 1)) break;
      stamp(letter, scale, pen, baseline, color);
      pen += advance(letter);
    }
  }

  Image image;

 private:
  void stamp(char32_t letter, float scale, float pen, int baseline, Color color) {
    Size size;
    int left = 0;
    int top = 0;
    unsigned char* cover = stbtt_GetCodepointBitmapSubpixel(
        &font_, scale, scale, pen - std::floor(pen), 0, static_cast<int>(letter), &size.width,
        &size.height, &left, &top);
    for (int i = 0; i < size.width * size.height; ++i) {
      blend(static_cast<int>(pen) + left + i % size.width, baseline + top + i / size.width, color,
            static_cast<float>(cover[i]) / 255);
    }
    stbtt_FreeBitmap(cover, nullptr);
  }

  void blend(int x, int y, Color color, float share) {
    if (x < 0 || y < 0 || x >= image.size.width || y >= image.size.height) return;
    std::uint8_t* to = image.pixel(x, image.size.height - 1 - y);
    const Color result = mixed({to[0], to[1], to[2]}, color, share);
    std::copy_n(std::array{result.r, result.g, result.b, result.a}.begin(), 4, to);
  }

  stbtt_fontinfo font_{};
};

}  // namespace

Image draw_contact_sheet(const ContactSheet& plan) {
  const auto columns = static_cast<int>(plan.columns.size());
  const auto rows = static_cast<int>(plan.rows.size());
  int side = sheet_picture_side;
  while (std::max(columns, rows) * (side + bar_height + gap) > max_sheet_side) {
    side /= 2;
    if (side < min_cell) return {};
  }
  std::size_t longest = plan.up.size();
  for (const std::string& label : plan.rows) longest = std::max(longest, label.size());
  const int label_width = 10 * static_cast<int>(std::min<std::size_t>(longest, 40));
  const int left = margin + label_width + 2 * gap;
  const int top = 4 * margin;
  const int width = columns * (side + gap) - gap;
  const int bottom = top + rows * (side + bar_height + gap);
  Sheet sheet({std::max(640, left + width + margin), bottom + 3 * margin});

  const int room = sheet.image.size.width - 2 * margin;
  sheet.write(plan.title, margin, room, 0, margin + 16, 24, ink);
  sheet.write("Under each picture: " + plan.measure, margin, room, 0, margin + 40, 16, faint_ink);
  sheet.write(plan.up, margin, label_width, 1, top - gap, 16, faint_ink);
  sheet.write(plan.across, left, width, 0.5f, bottom + 2 * margin, 16, faint_ink);
  struct Bar {
    int x;
    int y;
    double value;
  };
  std::vector<Bar> bars;
  for (std::size_t row = 0; row < plan.rows.size(); ++row) {
    const int y = bottom - static_cast<int>(row + 1) * (side + bar_height + gap);
    sheet.write(plan.rows[row], margin, label_width, 1, y + side / 2 + 6, 18, ink);
    for (std::size_t column = 0; column < plan.columns.size(); ++column) {
      const int x = left + static_cast<int>(column) * (side + gap);
      if (row == 0) sheet.write(plan.columns[column], x, side, 0.5f, bottom + 18, 18, ink);
      const ContactSheet::Cell cell = plan.cell(column, row);
      sheet.paste(x, y, side, cell.picture);
      if (cell.value) bars.push_back({x, y + side, *cell.value});
    }
  }
  const auto [least, greatest] = std::minmax_element(
      bars.begin(), bars.end(), [](const Bar& a, const Bar& b) { return a.value < b.value; });
  for (const Bar& bar : bars) {
    const double share =
        (bar.value - least->value) / std::max(1e-300, greatest->value - least->value);
    sheet.fill(bar.x, bar.y, {side, bar_height},
               mixed(min_color, max_color, static_cast<float>(share)));
    sheet.write(fmt::format("{:.3g}", bar.value), bar.x, side, 0.5f, bar.y + 17, 16, ink);
  }
  return std::move(sheet.image);
}

}  // namespace motes

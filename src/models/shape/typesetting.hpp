#pragma once

#include <span>
#include <string>
#include <vector>

/// Texts in a bold font. All of these throw InputError if the text is not UTF-8.
namespace motes {

struct InkPixel {
  int x;
  int y;  ///< Upward.
};

struct InkBounds {
  InkPixel low;
  InkPixel high;  ///< Included.

  int width() const { return high.x - low.x + 1; }
  int height() const { return high.y - low.y + 1; }
};

/// The inked pixels of centered lines. Long lines are wrapped, and a letter that the font lacks
/// becomes a square.
std::vector<InkPixel> typeset(const std::string& text, float line_height);
/// There must be at least one pixel.
InkBounds ink_bounds(std::span<const InkPixel> pixels);

/// How many letters leave ink.
std::size_t inked_letters_in(const std::string& text);
/// The letters that the font cannot show, each once, in the order of the text.
std::u32string letters_missing_in_font(const std::string& text);

}  // namespace motes

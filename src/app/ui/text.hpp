#pragma once

#include <string>
#include <string_view>

/// Makes users' text safe to draw. ImGui aborts on a text of many thousand characters.
namespace motes::ui {

/// On one line, and cut short with an ellipsis if it has more than about `max_bytes`.
std::string shortened(std::string_view words, std::size_t max_bytes);

/// Cut short if it is longer than a long paragraph. A character that the current font lacks is
/// shown by its code, as in `[4E2D]`, so that names in other scripts can be told apart.
std::string drawable(std::string_view words);

/// Drawable, on one line, and cut short with an ellipsis so that it fits `width` pixels.
std::string fitted(std::string_view words, float width);

}  // namespace motes::ui

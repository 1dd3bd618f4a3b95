#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/image.hpp"
#include "motes/drawing.hpp"

/// Where a user's own palette comes from.
namespace motes {

/// The hex colors in a text as palette sites give it: a list, CSS, JSON or a link.
std::vector<Color> colors_in(std::string_view text);

/// Up to `count` colors that sum the picture up, from dark to light. Transparent parts do not
/// count.
std::vector<Color> main_colors_of(const Image& picture, std::size_t count);

/// As `view.palette` takes them.
Value palette_value(std::span<const Color> colors);

}  // namespace motes

#pragma once

#include <optional>
#include <string_view>

#include "core/image.hpp"

/// An aspect is a picture's width divided by its height.
namespace motes {

/// The value of `view.frame` that leaves the aspect to the window or to `--size`.
inline constexpr const char* auto_aspect = "auto";
inline constexpr const char* allowed_aspects =
    "auto, a ratio like 16:9 or 1.85 between 1:16 and 16:1, or a paper size: a0 to a6, letter, "
    "legal or tabloid, with -landscape to turn it";

/// Of a text in lower case. Empty for `auto`, and for anything that is not allowed.
std::optional<double> parse_aspect(std::string_view text);

/// The size of that aspect with this shorter side. The other is even, as video formats need it.
Size size_with_aspect(double aspect, int shorter_side);

}  // namespace motes

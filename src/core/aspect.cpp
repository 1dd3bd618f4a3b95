#include "core/aspect.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/text.hpp"

namespace motes {
namespace {

constexpr double max_aspect = 16;

std::optional<double> aspect_of_upright_paper(std::string_view name) {
  if (name.size() == 2 && name[0] == 'a' && name[1] >= '0' && name[1] <= '6')
    return 1 / std::numbers::sqrt2;
  if (name == "letter") return 8.5 / 11;
  if (name == "legal") return 8.5 / 14;
  if (name == "tabloid") return 11.0 / 17;
  return std::nullopt;
}

std::optional<double> aspect_of_paper(std::string_view text) {
  const std::size_t gap = text.find_first_of("-_ ");
  const std::optional<double> upright = aspect_of_upright_paper(text.substr(0, gap));
  if (!upright || gap == std::string_view::npos) return upright;
  const std::string_view orientation = trimmed(text.substr(gap + 1));
  if (orientation == "landscape") return 1 / *upright;
  return orientation == "portrait" ? upright : std::nullopt;
}

std::optional<double> aspect_of_ratio(std::string_view text) {
  const std::size_t divider = text.find_first_of(":x/");
  const std::optional<double> width = parse_number(trimmed(text.substr(0, divider)));
  const std::optional<double> height =
      divider == std::string_view::npos ? 1 : parse_number(trimmed(text.substr(divider + 1)));
  if (!width || !height || *height <= 0) return std::nullopt;
  const double aspect = *width / *height;
  return aspect >= 1 / max_aspect && aspect <= max_aspect ? std::optional(aspect) : std::nullopt;
}

}  // namespace

std::optional<double> parse_aspect(std::string_view text) {
  const std::optional<double> paper = aspect_of_paper(text);
  return paper ? paper : aspect_of_ratio(text);
}

Size size_with_aspect(double aspect, int shorter_side) {
  const double stretch = std::max(aspect, 1 / aspect);
  const int shorter = std::min(shorter_side, static_cast<int>(max_picture_side / stretch));
  const int longer =
      stretch == 1 ? shorter : 2 * static_cast<int>(std::lround(shorter * stretch / 2));
  return aspect >= 1 ? Size{longer, shorter} : Size{shorter, longer};
}

}  // namespace motes

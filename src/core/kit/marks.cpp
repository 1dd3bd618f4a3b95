#include "motes/marks.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace motes {
namespace {

/// Each digit is one line through points "xy" of a grid 4 wide and 8 high.
constexpr std::array<std::string_view, 10> digit_strokes{
    "10 02 06 18 38 46 42 30 10",
    "06 28 20",
    "07 18 38 47 45 00 40",
    "08 48 25 44 41 30 10 01",
    "30 38 02 42",
    "48 08 05 35 44 41 30 00",
    "38 18 06 01 10 30 41 44 35 05",
    "08 48 10",
    "14 05 07 18 38 47 45 34 14 03 01 10 30 41 43 34",
    "10 30 42 47 38 18 07 04 13 43"};

}  // namespace

Mark clipped_line_mark(const Box& box, Vec3 from, Vec3 offset, Color color) {
  float share = 1;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    if (offset[axis] == 0) continue;
    const float edge = offset[axis] > 0 ? box.max[axis] : box.min[axis];
    share = std::min(share, (edge - from[axis]) / offset[axis]);
  }
  return line_mark(from, from + offset * share, color);
}

void add_outline(std::vector<Mark>& marks, const Box& box, Color color) {
  const std::array<Vec3, 4> corners{box.min,
                                    {box.max.x, box.min.y, box.min.z},
                                    {box.max.x, box.max.y, box.min.z},
                                    {box.min.x, box.max.y, box.min.z}};
  const Vec3 depth{0, 0, box.size().z};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3 next = corners[(i + 1) % corners.size()];
    marks.push_back(line_mark(corners[i], next, color));
    if (depth.z == 0) continue;
    marks.push_back(line_mark(corners[i] + depth, next + depth, color));
    marks.push_back(line_mark(corners[i], corners[i] + depth, color));
  }
}

void add_number(std::vector<Mark>& marks, std::size_t number, Vec3 corner, float height,
                Color color) {
  for (const char digit : std::to_string(number)) {
    const std::string_view stroke = digit_strokes.at(static_cast<std::size_t>(digit - '0'));
    const auto point = [&](std::size_t i) {
      const Vec3 on_grid{static_cast<float>(stroke[i] - '0'),
                         static_cast<float>(stroke[i + 1] - '0')};
      return corner + on_grid * (height / 8);
    };
    for (std::size_t i = 3; i < stroke.size(); i += 3)
      marks.push_back(line_mark(point(i - 3), point(i), color));
    corner.x += 0.8f * height;
  }
}

}  // namespace motes

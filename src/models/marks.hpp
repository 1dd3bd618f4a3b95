#pragma once

#include <vector>

#include "motes/drawing.hpp"

/// Short ways to make marks.
namespace motes {

inline Mark line_mark(Vec3 from, Vec3 to, Color color, float stroke = 1, float radius = 0) {
  return {Mark::Shape::line, from, to, radius, stroke, color};
}
inline Mark disc_mark(Vec3 at, float radius, Color color) {
  return {Mark::Shape::disc, at, at, radius, 1, color};
}
inline Mark ring_mark(Vec3 at, float radius, Color color, float stroke = 1) {
  return {Mark::Shape::ring, at, at, radius, stroke, color};
}
inline Mark box_mark(const Box& box, Color color) {
  return {Mark::Shape::box, box.min, box.max, 0, 1, color};
}

/// A line that starts in the box and goes `way`, or as far as the box reaches.
Mark line_within(const Box& box, Vec3 from, Vec3 way, Color color);

void add_outline(std::vector<Mark>& marks, const Box& box, Color color);

/// Writes a number in strokes, with its lower left corner at `at`.
void add_number(std::vector<Mark>& marks, std::size_t number, Vec3 at, float height, Color color);

}  // namespace motes

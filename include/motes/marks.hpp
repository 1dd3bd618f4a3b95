#pragma once

#include <vector>

#include "motes/drawing.hpp"

/// Short ways to make the marks of a `Drawing`. Places and radii are in world units, and `stroke`
/// is the minimum thickness in pixels.
namespace motes {

/// A line with round ends. `radius` is half of its thickness.
inline Mark line_mark(Vec3 from, Vec3 to, Color color, float stroke = 1, float radius = 0) {
  return {Mark::Shape::line, from, to, radius, stroke, color};
}
/// A line with a head at `to`.
inline Mark arrow_mark(Vec3 from, Vec3 to, Color color, float stroke = 1) {
  return {Mark::Shape::arrow, from, to, 0, stroke, color};
}
/// A filled circle.
inline Mark disc_mark(Vec3 center, float radius, Color color) {
  return {Mark::Shape::disc, center, center, radius, 1, color};
}
/// The outline of a circle.
inline Mark ring_mark(Vec3 center, float radius, Color color, float stroke = 1) {
  return {Mark::Shape::ring, center, center, radius, stroke, color};
}
/// A filled rectangle.
inline Mark box_mark(const Box& box, Color color) {
  return {Mark::Shape::box, box.min, box.max, 0, 1, color};
}

/// A line from `from`, which lies in the box, to `from + offset`. It is cut off at the box's edge.
Mark clipped_line_mark(const Box& box, Vec3 from, Vec3 offset, Color color);

/// Appends the edges of a box: four if it has no depth, and otherwise twelve.
void add_outline(std::vector<Mark>& marks, const Box& box, Color color);

/// Appends the lines that write a number, with its lower left corner at `corner`.
void add_number(std::vector<Mark>& marks, std::size_t number, Vec3 corner, float height,
                Color color);

}  // namespace motes

#pragma once

#include <array>
#include <vector>

#include "motes/geometry.hpp"

namespace motes {

struct Drawing;

/// The space that particles live in: a box with up to three periodic axes. The default is open
/// space, in which nothing wraps.
struct Domain {
  Box box{};                       ///< In world units.
  std::array<bool, 3> periodic{};  ///< For x, y and z: whether the opposite faces are joined.

  /// Whether any axis is periodic.
  bool wraps() const { return periodic[0] || periodic[1] || periodic[2]; }
  /// The box's size along each periodic axis, and zero along the others.
  Vec3 period() const;

  /// The shortest offset that leads to the same place, or to a periodic image of it.
  Vec3 minimum_image(Vec3 offset) const;
  /// The image of a point that lies within the box along the periodic axes.
  Vec3 wrapped(Vec3 point) const;
  /// The shifts to the box itself and to the images that touch it: 1, 3, 9 or 27 of them.
  std::vector<Vec3> image_shifts() const;
};

/// The space that a drawing's `bounds`, `wraps` and `wraps_z` describe.
Domain domain_of(const Drawing& drawing);

}  // namespace motes

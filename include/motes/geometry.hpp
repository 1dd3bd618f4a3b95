#pragma once

#include <cmath>
#include <cstddef>

namespace motes {

/// A point or direction, in world units. Two-dimensional models leave z at zero.
struct Vec3 {
  float x = 0;  ///< To the right.
  float y = 0;  ///< Upward.
  float z = 0;  ///< Toward the viewer.

  /// The component along axis 0 (x), 1 (y) or 2 (z).
  float& operator[](std::size_t axis) { return axis == 0 ? x : (axis == 1 ? y : z); }
  float operator[](std::size_t axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
  bool operator==(const Vec3&) const = default;
};

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
/// The scalar product.
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
/// The Euclidean length.
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }

/// An axis-aligned box, in world units. In two dimensions it has no depth.
struct Box {
  Vec3 min;  ///< The corner with the lowest coordinates.
  Vec3 max;  ///< The corner with the highest coordinates.

  /// Its width, height and depth.
  Vec3 size() const { return max - min; }
  /// The point halfway between the corners.
  Vec3 center() const { return (min + max) * 0.5f; }
  bool operator==(const Box&) const = default;
};

/// The unit vector `turns` of a full circle counterclockwise from +x. Unlike the C library's sine,
/// it gives the same bits on every machine, so starts and steps may use it.
Vec3 on_circle(double turns);

}  // namespace motes

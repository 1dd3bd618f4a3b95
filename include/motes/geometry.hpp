#pragma once

#include <cmath>
#include <cstddef>

namespace motes {

/// A point or direction in the world. Flat models leave z at zero.
struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  float& operator[](std::size_t axis) { return axis == 0 ? x : (axis == 1 ? y : z); }
  float operator[](std::size_t axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
  bool operator==(const Vec3&) const = default;
};

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }

struct Box {
  Vec3 min;
  Vec3 max;

  Vec3 size() const { return max - min; }
  Vec3 center() const { return (min + max) * 0.5f; }
  bool operator==(const Box&) const = default;
};

/// The unit vector `turns` of a full circle counterclockwise from +x. Unlike the C library's sine,
/// it gives the same bits on every machine, so starts and steps may use it.
Vec3 on_circle(double turns);

}  // namespace motes

#pragma once

#include <algorithm>
#include <cmath>

/// wall_path.inc as C++, with as much of GLSL as it needs.
namespace motes::wall_path {

struct vec2 {
  vec2(float first, float second) : x(first), y(second) {}
  float x, y;
};

using std::abs, std::floor, std::max, std::min, std::sqrt;

inline vec2 operator+(vec2 a, vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline vec2 operator-(vec2 a, vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline vec2 operator-(vec2 a, float b) { return {a.x - b, a.y - b}; }
inline vec2 operator*(vec2 a, float b) { return {a.x * b, a.y * b}; }
inline vec2 operator/(vec2 a, float b) { return {a.x / b, a.y / b}; }
inline float dot(vec2 a, vec2 b) { return a.x * b.x + a.y * b.y; }
inline float length(vec2 a) { return sqrt(dot(a, a)); }
inline float clamp(float value, float low, float high) { return min(high, max(low, value)); }
inline vec2 clamp(vec2 a, vec2 low, vec2 high) {
  return {clamp(a.x, low.x, high.x), clamp(a.y, low.y, high.y)};
}

struct Tracer {
  const float* values = nullptr;

  float table(int index) const { return values[index]; }

#include "core/kit/wall_path.inc"

  /// Whether a move of this length from a point of the cell surely meets no wall.
  bool is_clear(int cell, vec2 position, float travel) {
    bool clear = travel < piece_length();
    for (int i = entries_of(cell); i < entries_of(cell + 1) && table(i) <= travel; i += 2)
      clear &= is_out_of_reach(static_cast<int>(table(i + 1)), position, travel);
    return clear;
  }
};

}  // namespace motes::wall_path

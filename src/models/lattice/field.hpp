#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "motes/domain.hpp"
#include "motes/drawing.hpp"

/// What the models share whose agents step from cell to cell.
namespace motes::lattice {

inline constexpr int max_side = 16'384;

/// A place on the lattice, or the offset between two. A cell's center has its coordinates.
struct Cell {
  int x = 0;
  int y = 0;

  bool operator==(const Cell&) const = default;
};

constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
constexpr Cell operator*(Cell a, int times) { return {a.x * times, a.y * times}; }
constexpr int dot(Cell a, Cell b) { return a.x * b.x + a.y * b.y; }
constexpr int length2(Cell offset) { return dot(offset, offset); }
/// How many steps an offset takes, diagonal ones included.
inline int steps_across(Cell offset) { return std::max(std::abs(offset.x), std::abs(offset.y)); }

inline Vec3 center_of(Cell cell) {
  return {static_cast<float>(cell.x), static_cast<float>(cell.y)};
}
/// The cell that holds a point. One far beyond any field is brought nearer, but not into it.
Cell cell_at(Vec3 point);

/// Eighths of a turn counterclockwise from +x, from 0 to 7.
using Direction = int;
inline constexpr int directions = 8;
inline constexpr Direction up = 2;

/// Positive eighths turn left.
constexpr Direction turned(Direction direction, int eighths) { return (direction + eighths) & 7; }
constexpr int eighths_between(Direction a, Direction b) {
  return std::min(turned(a, -b), turned(b, -a));
}

inline constexpr std::array<Cell, directions> steps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
constexpr Cell step_of(Direction direction) { return steps[static_cast<std::size_t>(direction)]; }
inline Vec3 unit_of(Direction direction) {
  return center_of(step_of(direction)) * (direction % 2 == 0 ? 1 : 0.70710678f);
}

/// The angle of a vector in eighths of a turn, from 0 to 8. It is exact along the eight directions
/// and, unlike the C library's arc tangent, the same on every machine.
double bearing_of(Vec3 vector);
inline Direction direction_nearest(Vec3 vector) {
  return turned(static_cast<int>(std::lround(bearing_of(vector))), 0);
}

/// Vectors whose bearings are worked out together, which is several times as quick.
struct VectorBatch {
  static constexpr std::size_t size = 32;

  void set(std::size_t i, Vec3 vector) {
    x[i] = vector.x;
    y[i] = vector.y;
  }
  std::array<double, size> bearings() const;

  std::array<double, size> x{};
  std::array<double, size> y{};
};

/// The cells from (0, 0) to (width - 1, height - 1).
struct Field {
  int width = 0;
  int height = 0;
  bool wraps = false;

  std::size_t cells() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(cell.x);
  }
  bool contains(Cell cell) const {
    return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height;
  }
  Cell clamped(Cell cell) const {
    return {std::clamp(cell.x, 0, width - 1), std::clamp(cell.y, 0, height - 1)};
  }
  Box bounds() const {
    constexpr Vec3 half{0.5f, 0.5f};
    return {Vec3{} - half, center_of({width, height}) - half};
  }
  Domain domain() const { return {bounds(), {wraps, wraps, false}}; }

  /// On a torus, the image within the field of a cell that is less than one period outside it.
  Cell wrapped(Cell cell) const {
    return wraps ? Cell{folded(cell.x, 0, width), folded(cell.y, 0, height)} : cell;
  }
  /// The shortest way from one cell to another. Halfway around a torus counts as negative.
  Cell offset(Cell from, Cell to) const {
    const Cell way = to - from;
    return wraps ? Cell{folded(way.x, -(width / 2), width), folded(way.y, -(height / 2), height)}
                 : way;
  }

 private:
  static int folded(int value, int min, int period) {
    return value + (value < min ? period : 0) - (value >= min + period ? period : 0);
  }
};

/// Declares `world_width` and `world_height`.
std::vector<Param> field_params(const Field& defaults);
Field field_of(const Params& params, bool wraps);

}  // namespace motes::lattice

#pragma once

#include <span>

#include "models/crowd/plan/wkt.hpp"

/// Areas as the stretches in which they cover evenly spaced horizontal lines. In this form, unions
/// and differences are simple, and a wall shows however thin it is.
namespace motes::crowd {

/// Line n lies at y = n / `lines_per_cell`.
inline constexpr int lines_per_cell = 4;

struct Run {
  int line;
  double from;
  double to;
};

/// In the order of their lines and then from left to right, and apart from each other.
using Runs = std::vector<Run>;

/// The union of polygons whose coordinates are in cells.
Runs runs_within(std::span<const Polygon> polygons);
Runs without(const Runs& area, const Runs& holes);

}  // namespace motes::crowd

#pragma once

#include <cstddef>

#include "core/columns.hpp"

/// Where each number that the host gives a rule stands among its inputs.
namespace motes::rule::input {

enum : std::size_t {
  count,
  world_size,  ///< Three numbers, like the other points and directions.
  /// The largest coordinates that are still inside the world.
  last_inside = world_size + 3,
  boundary = last_inside + 3,  ///< 0 for wrap, 1 for bounce, 2 for open.
  reach,                       ///< Infinite for all pairs.
  substeps,
  species_count,
  noise_seed,  ///< A whole number below 2^24.
  time,
  mouse,
  mouse_down = mouse + 3,
  push_center,
  push_ray = push_center + 3,
  push_radius = push_ray + 3,
  push_strength,  ///< Per substep, and negative for a pull.
  /// For each column, whether the start leaves it as it is.
  keeps_column,
  first_slider = keeps_column + max_columns,
};

}  // namespace motes::rule::input

#pragma once

#include "models/crowd/floor.hpp"

/// The tools that edit the floor plan.
namespace motes::crowd {

/// The bar that shows a group's entrance below the field, or its corridor above it. Groups whose
/// spans overlap get bars in different lanes.
Box entrance_bar(const Params& params, const std::vector<Group>& groups, std::size_t group);
Box corridor_bar(const Params& params, const std::vector<Group>& groups, std::size_t group);

/// The walls, with the brush's last segment added, or cut out.
Value with_wall_drawn(const Params& params, const Brush& brush);
Value with_walls_erased(const Value& walls, const Brush& brush);

/// Takes hold of the entrance or corridor under the brush, or of nothing.
void grab(World& world, const Brush& brush);
/// The groups, with what `grab` took dragged to the brush.
Value with_held_dragged(const World& world, const Brush& brush);

}  // namespace motes::crowd

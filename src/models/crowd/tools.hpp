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

/// Notes where a stroke of the tools below begins, and for which group.
void begin_stroke(World& world, const Brush& brush);
/// The groups, with the stroke's box as its group's entrance, or as a further exit.
Value with_entrance_drawn(const World& world, const Brush& brush);
Value with_exit_drawn(const World& world, const Brush& brush);
/// The line from where the stroke began to the brush.
Value line_drawn(const World& world, const Brush& brush);
/// The change that removes the line or the exits under the brush's center, if there are any.
std::vector<Change> erasing_exit_or_line(const Params& params, const Brush& brush);

/// Takes hold of the entrance, exit or corridor under the brush, or of nothing.
void grab(World& world, const Brush& brush);
/// The changes that drag what `grab` took to the brush.
std::vector<Change> dragging_held(const World& world, const Brush& brush);

}  // namespace motes::crowd

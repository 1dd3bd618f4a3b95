#pragma once

#include "motes/model.hpp"

/// The tools that the continuous models share.
namespace motes {

Tool repel_tool();
Tool attract_tool();
Tool add_tool(bool uses_species);
Tool erase_tool();

/// Declares `view.tool_radius` and `view.tool_strength` with the defaults of `usual`.
void add_brush_params(ParamTable& table, const Brush& usual);

/// From the nearest point of the brush's ray. In a flat world, that is from its center.
Vec3 offset_from(const Brush& brush, Vec3 position);

/// The held brush as a law takes it: attraction is a negative strength, and no brush is zero.
Brush force_of(const std::optional<Brush>& held);

/// Moves the particles within a repelling or attracting brush, for when time stands still.
void shove(Particles& particles, const Brush& brush);

/// Appends about `amount` particles, but at least one, at rest within the brush. Returns the first
/// new row.
std::size_t sprinkle(World& world, const Brush& brush, float amount);

void erase_under(Particles& particles, const Brush& brush);

/// Erases the newest particles or appends copies of random ones, each moved by up to `spread`,
/// until there are `count`. Returns the first new row.
std::size_t grow_or_shrink(World& world, std::size_t count, float spread);

}  // namespace motes

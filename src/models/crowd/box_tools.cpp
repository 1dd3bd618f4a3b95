#include <fmt/core.h>

#include "models/crowd/flow_line.hpp"
#include "models/crowd/tools.hpp"
#include "motes/error.hpp"

namespace motes::crowd {

using lattice::Cell;

namespace {

/// What a stroke draws, in the world's scalars: where it began, and the indices of its group and
/// its exit. Either index may be one past the last, until the stroke has made that.
const char* const stroke_x = "held_stroke_x";
const char* const stroke_y = "held_stroke_y";
const char* const stroke_group = "held_stroke_group";
const char* const stroke_exit = "held_stroke_exit";

constexpr std::array new_group_colors{"#E04040", "#3FBF5F", "#F5A030", "#35C4E0", "#B07CF0"};

/// A new group is like the last one, in a color of its own if one is left.
Value group_after(const Value::List& groups) {
  for (const Value color : new_group_colors) {
    const auto has_it = [&](const Value& group) { return group.at("color") == color; };
    if (std::ranges::none_of(groups, has_it)) return groups.back().with("color", color);
  }
  return groups.back();
}

Cell cell_under(const Params& params, Vec3 point) {
  return lattice::field_of(params, false).clamped(lattice::cell_at(point));
}

/// The stroke's first cell and its present one, unless they are the same.
std::optional<std::pair<Cell, Cell>> ends_of_stroke(const World& world, const Brush& brush) {
  if (!world.scalars.contains(stroke_x)) return std::nullopt;
  const Cell first = cell_under(world.params, {static_cast<float>(world.scalar(stroke_x)),
                                               static_cast<float>(world.scalar(stroke_y))});
  const Cell last = cell_under(world.params, brush.at);
  if (first == last) return std::nullopt;
  return std::pair(first, last);
}

/// The groups, with `edit` applied to the stroke's group and its box.
template <class Edit>
Value with_box_drawn(const World& world, const Brush& brush, const Edit& edit) {
  Value::List groups = world.params["groups"].list();
  const auto ends = ends_of_stroke(world, brush);
  const auto group = static_cast<std::size_t>(std::max(0.0, world.scalar(stroke_group)));
  if (!ends || group > groups.size()) return groups;
  if (group == groups.size()) groups.push_back(group_after(groups));
  groups[group] = edit(groups[group], CellBox::at(ends->first).including(ends->second).value());
  return groups;
}

}  // namespace

void begin_stroke(World& world, const Brush& brush) {
  const Value::List& groups = world.params["groups"].list();
  const std::size_t group = std::min(
      static_cast<std::size_t>(world.params["view.tool_group"].integer() - 1), groups.size());
  const Cell cell = cell_under(world.params, brush.at);
  world.scalars[stroke_x] = cell.x;
  world.scalars[stroke_y] = cell.y;
  world.scalars[stroke_group] = static_cast<double>(group);
  world.scalars[stroke_exit] =
      group < groups.size() ? static_cast<double>(groups[group].at("to").list().size()) : 0;
}

Value with_entrance_drawn(const World& world, const Brush& brush) {
  return with_box_drawn(
      world, brush, [](const Value& group, const Value& box) { return group.with("from", box); });
}

Value with_exit_drawn(const World& world, const Brush& brush) {
  return with_box_drawn(world, brush, [&](const Value& group, const Value& box) {
    Value::List exits = group.at("to").list();
    const auto earlier = static_cast<std::size_t>(std::max(0.0, world.scalar(stroke_exit)));
    exits.resize(std::min(exits.size(), earlier));
    exits.push_back(box);
    return group.with("to", exits);
  });
}

Value line_drawn(const World& world, const Brush& brush) {
  const auto ends = ends_of_stroke(world, brush);
  if (!ends) return world.params["line"];
  return FlowLine{center_of(ends->first), center_of(ends->second)}.value();
}

std::vector<Change> erasing_exit_or_line(const Params& params, const Brush& brush) {
  const int reach = params["body_size"].integer() / 2;
  if (const std::optional<FlowLine> line = FlowLine::in(params);
      line && Wall{line->from, line->to, 0}.distance_to(brush.at) <= static_cast<float>(reach + 1))
    return {{"line", Value::List{}}};

  Value::List records = params["groups"].list();
  std::vector<Group> groups = groups_in(params);
  bool is_any_erased = false;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    Group& group = groups[i];
    const auto is_hit = [&](const CellBox& exit) {
      return exit.grown(reach).contains(lattice::cell_at(brush.at));
    };
    if (std::erase_if(group.to, is_hit) == 0) continue;
    const bool has_corridor_left =
        params["plan"].text().empty() && group.corridor.fits(params["world_width"].integer());
    if (group.to.empty() && !has_corridor_left)
      throw InputError(fmt::format("groups[{}] has no other exit; draw one first", i));
    records[i] = records[i].with("to", value_of(group.to));
    is_any_erased = true;
  }
  if (!is_any_erased) return {};
  return {{"groups", records}};
}

}  // namespace motes::crowd

#include "models/crowd/tools.hpp"

namespace motes::crowd {
namespace {

/// What the move tool holds, in the world's scalars. Without `held_group` it holds nothing.
const char* const held_group = "held_group";
const char* const held_part = "held_part";
const char* const held_exit = "held_exit";
/// By axis: -1 the first column or row, 1 the last, 0 both.
constexpr std::array held_end{"held_end", "held_end_y"};
/// By axis: from the brush to the column or row that it moves.
constexpr std::array held_offset{"held_offset", "held_offset_y"};

enum class Part { entrance, corridor, gap, entrance_box, exit_box };

/// Something that the move tool can take hold of.
struct Handle {
  std::size_t group;
  Part part;
  CellBox cells;  ///< Unless it is a box, only the columns count.
  Box shown;
  std::size_t exit = 0;  ///< Its place among the group's exits.

  bool is_box() const { return part == Part::entrance_box || part == Part::exit_box; }
};

/// Bars keep their look whatever the field's size.
float lane_height(const Params& params) { return params["world_height"].real() / 72; }

/// The lowest lane in which a group's span meets no earlier group's.
int lane_of(const std::vector<Group>& groups, std::size_t group, Span Group::*span) {
  std::vector<int> lanes;
  for (std::size_t i = 0; i <= group; ++i) {
    std::vector<bool> is_taken(i + 1);
    for (std::size_t j = 0; j < i; ++j) {
      const Span a = groups[i].*span;
      const Span b = groups[j].*span;
      const bool has_bar = span == &Group::entrance ? !groups[j].from : groups[j].has_corridor();
      if (has_bar && a.first <= b.last && b.first <= a.last)
        is_taken[static_cast<std::size_t>(lanes[j])] = true;
    }
    lanes.push_back(
        static_cast<int>(std::find(is_taken.begin(), is_taken.end(), false) - is_taken.begin()));
  }
  return lanes.back();
}

Box bar_at(const Params& params, Span span, float middle) {
  const Vec3 half{params["body_size"].real() / 2, 0.3f * lane_height(params)};
  return {Vec3{static_cast<float>(span.first), middle} - half,
          Vec3{static_cast<float>(span.last), middle} + half};
}

float distance_between(const Box& box, Vec3 point) {
  return length(point - Vec3{std::clamp(point.x, box.min.x, box.max.x),
                             std::clamp(point.y, box.min.y, box.max.y)});
}

Span dragged(Span span, int end, int column, int width) {
  if (end < 0) return {std::clamp(column, 0, span.last), span.last};
  if (end > 0) return {span.first, std::clamp(column, span.first, width - 1)};
  const int first = std::clamp(column, 0, width - span.width());
  return {first, first + span.width() - 1};
}

CellBox dragged(const Handle& handle, const World& world, const Brush& brush) {
  const auto held = [&](const char* key) { return static_cast<int>(world.scalar(key)); };
  const lattice::Field field = lattice::field_of(world.params, false);
  const lattice::Cell end{held(held_end[0]), handle.is_box() ? held(held_end[1]) : 0};
  const lattice::Cell to =
      lattice::cell_at(brush.at) + lattice::Cell{held(held_offset[0]), held(held_offset[1])};
  const bool moves_whole = end == lattice::Cell{};
  CellBox cells = handle.cells;
  if (moves_whole || end.x != 0) cells.x = dragged(cells.x, end.x, to.x, field.width);
  if (moves_whole || end.y != 0) cells.y = dragged(cells.y, end.y, to.y, field.height);
  return cells;
}

std::vector<Handle> handles_in(const Params& params) {
  const std::vector<Group> groups = groups_in(params);
  std::vector<Handle> handles;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const Group& group = groups[i];
    if (group.from) {
      handles.push_back({i, Part::entrance_box, *group.from, group.from->bounds()});
    } else {
      handles.push_back({i, Part::entrance, group.entry(), entrance_bar(params, groups, i)});
    }
    for (std::size_t exit = 0; exit < group.to.size(); ++exit)
      handles.push_back({i, Part::exit_box, group.to[exit], group.to[exit].bounds(), exit});
    if (!group.has_corridor()) continue;
    const Box bar = corridor_bar(params, groups, i);
    const Box gap{{bar.min.x, static_cast<float>(top_wall_row(params))},
                  {bar.max.x, params["world_height"].real() - 1}};
    handles.push_back({i, Part::corridor, {group.corridor, {}}, bar});
    handles.push_back({i, Part::gap, {group.corridor, {}}, gap});
  }
  return handles;
}

/// The group's record, with one of its parts on other cells.
Value with_cells(const Value& group, const Handle& handle, const CellBox& cells) {
  switch (handle.part) {
    case Part::entrance: return group.with("entrance", cells.x.value());
    case Part::entrance_box: return group.with("from", cells.value());
    case Part::exit_box: return group.with("to", group.at("to").with(handle.exit, cells.value()));
    case Part::corridor:
    case Part::gap: break;
  }
  return group.with("corridor", cells.x.value());
}

}  // namespace

Box entrance_bar(const Params& params, const std::vector<Group>& groups, std::size_t group) {
  const auto lane = static_cast<float>(lane_of(groups, group, &Group::entrance));
  return bar_at(params, groups[group].entrance,
                -params["body_size"].real() / 2 - (lane + 0.7f) * lane_height(params));
}

Box corridor_bar(const Params& params, const std::vector<Group>& groups, std::size_t group) {
  const auto lane = static_cast<float>(lane_of(groups, group, &Group::corridor));
  return bar_at(params, groups[group].corridor,
                params["world_height"].real() + (lane + 0.7f) * lane_height(params));
}

void grab(World& world, const Brush& brush) {
  const Params& params = world.params;
  world.scalars.erase(held_group);
  const float reach = std::max(brush.radius, 2 * lane_height(params));
  const std::vector<Handle> handles = handles_in(params);
  // Of boxes that lie within each other, the smaller could not be taken otherwise.
  const auto nearest = std::ranges::min_element(handles, {}, [&](const Handle& handle) {
    return std::pair(distance_between(handle.shown, brush.at),
                     handle.is_box() ? handle.cells.area() : 0);
  });
  if (distance_between(nearest->shown, brush.at) >= reach) return;

  world.scalars[held_group] = static_cast<double>(nearest->group);
  world.scalars[held_part] = static_cast<double>(nearest->part);
  world.scalars[held_exit] = static_cast<double>(nearest->exit);
  const lattice::Cell cell = lattice::cell_at(brush.at);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Box& box = nearest->shown;
    const float grip = std::min(box.size()[axis] / 4, 2 * lane_height(params));
    const int end = (brush.at[axis] > box.max[axis] - grip ? 1 : 0) -
                    (brush.at[axis] < box.min[axis] + grip ? 1 : 0);
    const Span span = axis == 0 ? nearest->cells.x : nearest->cells.y;
    world.scalars[held_end.at(axis)] = end;
    world.scalars[held_offset.at(axis)] =
        (end > 0 ? span.last : span.first) - (axis == 0 ? cell.x : cell.y);
  }
}

std::vector<Change> dragging_held(const World& world, const Brush& brush) {
  if (!world.scalars.contains(held_group)) return {};
  const std::vector<Handle> handles = handles_in(world.params);
  const auto held = std::ranges::find_if(handles, [&](const Handle& handle) {
    return static_cast<double>(handle.group) == world.scalar(held_group) &&
           static_cast<double>(handle.part) == world.scalar(held_part) &&
           static_cast<double>(handle.exit) == world.scalar(held_exit);
  });
  if (held == handles.end()) return {};
  const CellBox after = dragged(*held, world, brush);

  // A gap in the wall or an exit belongs to every group that uses it, and a bar or an entrance to
  // one.
  const bool is_shared = held->part == Part::gap || held->part == Part::exit_box;
  const bool is_door = held->part == Part::gap || held->part == Part::corridor;
  Value::List groups = world.params["groups"].list();
  for (const Handle& handle : handles) {
    if (handle.part != held->part) continue;
    const bool moves = &handle == &*held ||
                       (is_shared && handle.group != held->group && handle.cells == held->cells);
    groups[handle.group] = with_cells(groups[handle.group], handle, moves ? after : handle.cells);
  }
  // The corridors now hold their widths themselves.
  if (is_door) return {{"groups", groups}, {"door_width", 0}};
  return {{"groups", groups}};
}

}  // namespace motes::crowd

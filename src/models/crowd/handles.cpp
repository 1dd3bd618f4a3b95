#include "models/crowd/tools.hpp"

namespace motes::crowd {
namespace {

/// What the move tool holds, in the world's scalars. Without `held_group` it holds nothing.
const char* const held_group = "held_group";
const char* const held_part = "held_part";
const char* const held_end = "held_end";        ///< -1 the first column, 1 the last, 0 both.
const char* const held_offset = "held_offset";  ///< From the brush to the column that it moves.

enum class Part { entrance, corridor, gap };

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
      if (a.first <= b.last && b.first <= a.last)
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
  const std::vector<Group> groups = groups_in(params);
  world.scalars.erase(held_group);
  float nearest = std::max(brush.radius, 2 * lane_height(params));
  const auto consider = [&](std::size_t group, Part part, Span span, const Box& box) {
    if (distance_between(box, brush.at) >= nearest) return;
    nearest = distance_between(box, brush.at);
    const float grip = std::min(box.size().x / 4, 2 * lane_height(params));
    const int end =
        (brush.at.x > box.max.x - grip ? 1 : 0) - (brush.at.x < box.min.x + grip ? 1 : 0);
    world.scalars[held_group] = static_cast<double>(group);
    world.scalars[held_part] = static_cast<double>(part);
    world.scalars[held_end] = end;
    world.scalars[held_offset] = (end > 0 ? span.last : span.first) - lattice::cell_at(brush.at).x;
  };
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const Box bar = corridor_bar(params, groups, i);
    const Box gap{{bar.min.x, static_cast<float>(top_wall_row(params))},
                  {bar.max.x, params["world_height"].real() - 1}};
    consider(i, Part::entrance, groups[i].entrance, entrance_bar(params, groups, i));
    consider(i, Part::corridor, groups[i].corridor, bar);
    consider(i, Part::gap, groups[i].corridor, gap);
  }
}

Value with_held_dragged(const World& world, const Brush& brush) {
  const auto held = [&](const char* key) { return static_cast<int>(world.scalar(key)); };
  Value::List groups = world.params["groups"].list();
  const auto group = static_cast<std::size_t>(held(held_group));
  if (!world.scalars.contains(held_group) || group >= groups.size()) return groups;

  const auto part = static_cast<Part>(held(held_part));
  const char* key = part == Part::entrance ? "entrance" : "corridor";
  const Span before = Span::of(groups[group].at(key));
  const Span after =
      dragged(before, held(held_end), lattice::cell_at(brush.at).x + held(held_offset),
              world.params["world_width"].integer());
  // The gap in the wall belongs to every group that uses it, and a bar to one.
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (i == group || (part == Part::gap && Span::of(groups[i].at(key)) == before))
      groups[i] = groups[i].with(key, after.value());
  }
  return groups;
}

}  // namespace motes::crowd

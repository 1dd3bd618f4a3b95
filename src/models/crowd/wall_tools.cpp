#include <fmt/core.h>

#include "core/text.hpp"
#include "models/crowd/tools.hpp"
#include "motes/error.hpp"

namespace motes::crowd {
namespace {

/// A stroke is stretched until it is this long, or each frame of a slow drag would add one.
constexpr float min_stroke_length = 6;

Value checked_count(Value::List walls) {
  if (walls.size() <= max_walls) return walls;
  throw InputError(
      fmt::format("there can be at most {} walls; erase some", with_commas(max_walls)));
}

/// Appends what is left of a wall once it stays clear of a disc.
void add_remains(Value::List& walls, const Value& record, Vec3 center, float radius) {
  const Wall wall = Wall::of(record);
  const float clearance = radius + wall.width / 2;
  // Ends are rounded to tenths, so the slack keeps a resting eraser from cutting again and again.
  if (wall.distance_to(center) >= clearance - 0.1f) {
    walls.push_back(record);
    return;
  }
  const float size = length(wall.to - wall.from);
  if (size == 0) return;
  const Vec3 along = (wall.to - wall.from) * (1 / size);
  const float middle = dot(center - wall.from, along);
  const Vec3 aside = center - wall.from - along * middle;
  const float half_cut = std::sqrt(std::max(0.0f, clearance * clearance - dot(aside, aside)));
  if (middle - half_cut > 0)
    walls.push_back(Wall{wall.from, wall.from + along * (middle - half_cut), wall.width}.value());
  if (middle + half_cut < size)
    walls.push_back(Wall{wall.from + along * (middle + half_cut), wall.to, wall.width}.value());
}

}  // namespace

Value with_wall_drawn(const Params& params, const Brush& brush) {
  const lattice::Field field = lattice::field_of(params, false);
  const auto snapped = [&](Vec3 point) {
    return center_of(field.clamped(lattice::cell_at(point)));
  };
  const Value& walls = params["walls"];
  const float width = params["view.wall_width"].real();
  Wall stroke{snapped(brush.previous), snapped(brush.at), width};
  if (!brush.begins && stroke.from == stroke.to) return walls;
  Value::List drawn = walls.list();
  if (!brush.begins && !drawn.empty()) {
    const Wall last = Wall::of(drawn.back());
    const Wall joined{last.from, stroke.to, width};
    const bool is_straight_on = joined.distance_to(last.to) < 0.01f;
    if (last.to == stroke.from &&
        (is_straight_on || length(last.to - last.from) < min_stroke_length)) {
      stroke = joined;
      drawn.pop_back();
    }
  }
  drawn.push_back(stroke.value());
  return checked_count(std::move(drawn));
}

Value with_walls_erased(const Value& walls, const Brush& brush) {
  // Discs half a radius apart, so that a quick drag skips nothing.
  const Vec3 way = brush.at - brush.previous;
  const int discs =
      1 + static_cast<int>(std::min(2 * length(way) / std::max(brush.radius, 1.0f), 200.0f));
  Value::List kept = walls.list();
  for (int disc = 1; disc <= discs; ++disc) {
    const Vec3 center =
        brush.previous + way * (static_cast<float>(disc) / static_cast<float>(discs));
    Value::List remains;
    for (const Value& wall : kept) add_remains(remains, wall, center, brush.radius);
    kept = std::move(remains);
  }
  return checked_count(std::move(kept));
}

}  // namespace motes::crowd

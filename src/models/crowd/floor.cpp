#include "models/crowd/floor.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "models/crowd/plan/plan.hpp"
#include "motes/cancel.hpp"
#include "motes/error.hpp"

namespace motes::crowd {

using lattice::Cell;

namespace {

/// Each way out needs a distance for every cell, once there are walls or boxes.
constexpr std::size_t max_route_cells = std::size_t{1} << 26U;

bool meets(const lattice::CellSet& cells, const CellBox& box) {
  for (int y = box.y.first; y <= box.y.last; ++y) {
    if (cells.find_in_row({box.x.first, y}, box.x.last, true) <= box.x.last) return true;
  }
  return false;
}

}  // namespace

Wall Wall::of(const Value& record) {
  const auto point = [](const Value& pair) { return Vec3{pair[0].real(), pair[1].real()}; };
  return {point(record.at("from")), point(record.at("to")), record.at("width").real()};
}

Value Wall::value() const {
  const auto tenths = [](double cells) { return std::round(10 * cells) / 10; };
  const auto pair = [&](Vec3 point) { return Value::List{tenths(point.x), tenths(point.y)}; };
  return Value::Record{{"from", pair(from)}, {"to", pair(to)}, {"width", tenths(width)}};
}

float Wall::distance_to(Vec3 point) const {
  const Vec3 along = to - from;
  const float share = dot(point - from, along) / std::max(dot(along, along), 1e-12f);
  return length(point - from - along * std::clamp(share, 0.0f, 1.0f));
}

Floor::Floor(const Params& params)
    : field_(lattice::field_of(params, false)),
      groups_(groups_in(params)),
      body_size_(params["body_size"].integer()),
      top_wall_(top_wall_row(params)),
      is_gate_closed_(params["gate_closed"].flag()),
      gate_row_(is_gate_closed_ && top_wall_ < field_.height ? field_.height - 1 : -1),
      in_corridor_(static_cast<std::size_t>(field_.width)) {
  if (top_wall_ < 1) {
    throw InputError(fmt::format("world_height is {}, but must be over {}, the top wall's 3 bodies",
                                 field_.height, 3 * body_size_));
  }
  check_groups(groups_, params);
  for (const Group& group : groups_) {
    if (group.has_corridor())
      std::fill_n(in_corridor_.begin() + group.corridor.first, group.corridor.width(), true);
  }
  if (const auto plan = plan_in(params)) drawn_ = plan->walls();
  if (params["walls"].list().empty()) return;
  lattice::CellSet& cells = drawn_ ? *drawn_ : drawn_.emplace(field_);
  for (const Value& wall : params["walls"].list()) draw(Wall::of(wall), cells);
}

void Floor::draw(const Wall& wall, lattice::CellSet& cells) const {
  // The slack keeps rounding from opening a hole in the thinnest wall.
  const float radius = wall.width / 2 + 0.01f;
  const Vec3 along = wall.to - wall.from;
  const Vec3 reach{radius + 1, radius + 1};
  const auto corner = [&](Vec3 point) { return field_.clamped(lattice::cell_at(point)); };
  const int lowest = corner(Vec3{0, std::min(wall.from.y, wall.to.y)} - reach).y;
  const int highest = corner(Vec3{0, std::max(wall.from.y, wall.to.y)} + reach).y;
  for (int y = lowest; y <= highest; ++y) {
    throw_if_canceled();
    // Only the part of the stroke within reach of this row can cover any of it.
    const auto end_at = [&](float side) {
      const float rise = static_cast<float>(y) + side * reach.y - wall.from.y;
      return wall.from.x + along.x * std::clamp(along.y == 0 ? side : rise / along.y, 0.0f, 1.0f);
    };
    const int first = corner(Vec3{std::min(end_at(-1), end_at(1))} - reach).x;
    const int last = corner(Vec3{std::max(end_at(-1), end_at(1))} + reach).x;
    for (int x = first; x <= last; ++x) {
      if (wall.distance_to(lattice::center_of({x, y})) <= radius) cells.insert({x, y});
    }
  }
}

/// The drawn walls, the top wall, and the columns just left and right of the field.
lattice::CellSet Floor::wall_cells() const {
  lattice::CellSet walls = drawn_.value_or(lattice::CellSet(field_));
  for (int y = 0; y < field_.height; ++y) {
    walls.insert({-1, y});
    walls.insert({field_.width, y});
    for (int x = 0; y >= top_wall_ && x < field_.width; ++x) {
      if (is_frame({x, y})) walls.insert({x, y});
    }
  }
  return walls;
}

bool Floor::touches(Cell cell, const CellBox& exit) const {
  const Cell nearest = exit.nearest_to(cell);
  if (is_wall(cell) || 4 * length2(nearest - cell) > body_size_ * body_size_) return false;
  const auto is_between = [&](Cell other) { return !exit.contains(other) && is_wall(other); };
  while (cell != nearest) {
    const Cell next = CellBox::at(cell).grown(1).nearest_to(nearest);
    if (is_between(next) || is_between({next.x, cell.y}) || is_between({cell.x, next.y}))
      return false;
    cell = next;
  }
  return true;
}

std::vector<Cell> Floor::cells_touching(const std::vector<CellBox>& exits) const {
  std::vector<Cell> cells;
  lattice::CellSet found(field_);
  for (const CellBox& exit : exits) {
    exit.grown(body_size_ / 2).for_each_cell([&](Cell cell) {
      if (!field_.contains(cell) || found.contains(cell) || !touches(cell, exit)) return;
      found.insert(cell);
      cells.push_back(cell);
    });
  }
  return cells;
}

/// A flood fill by runs of cells. Diagonal steps cut no corner, so they reach nothing more.
lattice::CellSet Floor::cells_leading_out(const Group& group) const {
  lattice::CellSet reached(field_);
  lattice::CellSet done = wall_cells();
  std::vector<std::pair<Span, int>> pending;
  if (group.has_corridor()) pending.emplace_back(group.corridor, field_.height - 1);
  for (const Cell cell : cells_touching(group.to))
    pending.emplace_back(Span{cell.x, cell.x}, cell.y);
  while (!pending.empty()) {
    const auto [span, y] = pending.back();
    pending.pop_back();
    for (int x = done.find_in_row({span.first, y}, span.last, false); x <= span.last;
         x = done.find_in_row({x, y}, span.last, false)) {
      const Span run{done.find_left_of({x, y}) + 1,
                     done.find_in_row({x, y}, field_.width, true) - 1};
      reached.insert_run({run.first, y}, run.last);
      done.insert_run({run.first, y}, run.last);
      if (y + 1 < field_.height) pending.emplace_back(run, y + 1);
      if (y > 0) pending.emplace_back(run, y - 1);
    }
  }
  return reached;
}

void Floor::check_ways_out() const {
  if (!drawn_ && std::ranges::none_of(groups_, &Group::has_boxes)) return;
  std::vector<const Group*> ways_out;
  for (const Group& group : groups_) {
    const auto is_same = [&](const Group* other) { return other->leaves_like(group); };
    if (std::ranges::none_of(ways_out, is_same)) ways_out.push_back(&group);
  }
  if (ways_out.size() * field_.cells() > max_route_cells) {
    throw InputError(fmt::format(
        "with walls or boxes, cells times different ways out may be at most {}, but are {}",
        with_commas(max_route_cells), with_commas(ways_out.size() * field_.cells())));
  }
  for (const Group* way_out : ways_out) {
    throw_if_canceled();
    const lattice::CellSet reached = cells_leading_out(*way_out);
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      if (!groups_[i].leaves_like(*way_out) || meets(reached, groups_[i].entry())) continue;
      throw InputError(
          fmt::format("{} of groups[{}] is walled off from its entrance; leave a gap in the walls",
                      way_out->has_corridor() ? "the corridor" : "every exit", i));
    }
  }
}

}  // namespace motes::crowd

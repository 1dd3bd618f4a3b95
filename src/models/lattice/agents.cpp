#include "models/lattice/agents.hpp"

#include <fmt/core.h>

#include "motes/cancel.hpp"
#include "motes/error.hpp"
#include "motes/tools.hpp"

namespace motes::lattice {
namespace {

/// Bounds the search in a room that is full.
constexpr int max_displacement = 64;

/// A room that fills with agents.
class Occupancy {
 public:
  explicit Occupancy(const Room& room)
      : room_(room), body_(Stencil::disc(room.spacing)), taken_(room.field) {}

  bool is_free(Cell cell) const {
    return room_.field.contains(cell) && room_.is_open(cell) && !body_.meets(taken_, cell);
  }
  void take(Cell cell) { taken_.insert(cell); }
  void leave(Cell cell) { taken_.erase(cell); }

  /// The nearest free cell in the smallest square around `wanted` that has one.
  std::optional<Cell> free_near(Cell wanted) const {
    std::optional<Cell> best;
    for (int ring = 0; ring <= max_displacement && !best; ++ring) {
      for (int y = -ring; y <= ring; ++y) {
        for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
          const bool is_nearer = !best || length2({x, y}) < length2(*best - wanted);
          if (is_nearer && is_free(wanted + Cell{x, y})) best = wanted + Cell{x, y};
        }
      }
    }
    return best;
  }

 private:
  const Room& room_;
  Stencil body_;
  CellSet taken_;
};

}  // namespace

void sort_by_id(Particles& agents) {
  if (std::is_sorted(agents.ids().begin(), agents.ids().end())) return;
  const Particles before = agents;
  const std::vector<std::uint32_t> rows = before.rows_by_id();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    agents.ids()[row] = before.ids()[rows[row]];
    for (std::size_t c = 0; c < agents.column_count(); ++c) agents[c][row] = before[c][rows[row]];
  }
}

CellSet cells_of(const Particles& agents, const Field& field) {
  CellSet cells(field);
  for (std::size_t row = 0; row < agents.size(); ++row) cells.insert(cell_of(agents, row));
  return cells;
}

void adopt_agents(Particles& agents, const Room& room, std::size_t species_column, int species) {
  Occupancy occupancy(room);
  for (const std::uint32_t row : agents.rows_by_id()) {
    if (row % agents_between_checks == 0) throw_if_canceled();
    const Vec3 at = agents.position(row);
    const Cell cell = cell_at(at);
    const auto refuse = [&](const std::string& fault) {
      throw InputError(
          fmt::format("particle {} at ({}, {}) {}", agents.ids()[row], at.x, at.y, fault));
    };
    if (!room.field.contains(cell)) {
      refuse(fmt::format("is outside the field; x must be from 0 to {} and y from 0 to {}",
                         room.field.width - 1, room.field.height - 1));
    }
    if (!room.is_open(cell)) refuse("stands in a wall");
    if (!occupancy.is_free(cell)) {
      refuse(room.spacing == 1
                 ? "shares its cell with an earlier one"
                 : fmt::format("is under {} cells from an earlier one", room.spacing));
    }
    const float kind = agents[species_column][row];
    if (kind < 0 || kind >= static_cast<float>(species) || kind != std::floor(kind)) {
      refuse(fmt::format("has species {}, but it must be a whole number from 0 to {}", kind,
                         species - 1));
    }
    occupancy.take(cell);
    agents.set_position(row, center_of(cell));
  }
}

void make_room(Particles& agents, const Room& room) {
  Occupancy occupancy(room);
  std::vector<std::uint32_t> displaced;
  for (const std::uint32_t row : agents.rows_by_id()) {
    if (row % agents_between_checks == 0) throw_if_canceled();
    if (const Cell cell = cell_of(agents, row); occupancy.is_free(cell)) {
      occupancy.take(cell);
    } else {
      displaced.push_back(row);
    }
  }
  std::vector<bool> has_no_place(agents.size());
  for (const std::uint32_t row : displaced) {
    throw_if_canceled();
    if (const auto cell = occupancy.free_near(room.field.clamped(cell_of(agents, row)))) {
      occupancy.take(*cell);
      agents.set_position(row, center_of(*cell));
    } else {
      has_no_place[row] = true;
    }
  }
  agents.erase_if([&](std::size_t row) { return has_no_place[row]; });
}

void push_agents(Particles& agents, const Room& room, const Brush& brush) {
  Occupancy occupancy(room);
  for (std::size_t row = 0; row < agents.size(); ++row) occupancy.take(cell_of(agents, row));
  const float strength = force_of(brush).strength;
  const int pushes = static_cast<int>(std::min(std::ceil(std::abs(strength)), 100.0f));
  for (const std::uint32_t row : agents.rows_by_id()) {
    Cell cell = cell_of(agents, row);
    occupancy.leave(cell);
    // A cell at a time, so that nobody passes through a wall.
    for (int push = 0; push < pushes; ++push) {
      const Vec3 outward = center_of(cell) - brush.at;
      if (length(outward) >= brush.radius) break;
      const Cell step = step_of(direction_nearest(outward * strength));
      if (!occupancy.is_free(cell + step) || !room.is_open({cell.x + step.x, cell.y}) ||
          !room.is_open({cell.x, cell.y + step.y}))
        break;
      cell = cell + step;
    }
    occupancy.take(cell);
    agents.set_position(row, center_of(cell));
  }
}

}  // namespace motes::lattice

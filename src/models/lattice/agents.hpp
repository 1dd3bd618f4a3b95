#pragma once

#include <functional>
#include <optional>

#include "models/lattice/cell_set.hpp"
#include "motes/world.hpp"

/// Particles as agents that stand on cells.
namespace motes::lattice {

inline Cell cell_of(const Particles& agents, std::size_t row) {
  return {static_cast<int>(agents[0][row]), static_cast<int>(agents[1][row])};
}

/// A serial loop over the agents checks for cancellation once per this many.
inline constexpr std::size_t agents_between_checks = 4096;

inline constexpr Range any_direction{0, directions - 1};

/// Reorders the rows so that a lower row means a lower id.
void sort_by_id(Particles& agents);

/// The cells on which the agents stand.
CellSet cells_of(const Particles& agents, const Field& field);

/// Where agents may stand: on open cells, with their centers at least `spacing` apart.
struct Room {
  Field field;
  int spacing = 1;
  std::function<bool(Cell)> is_open = [](Cell) { return true; };
};

/// Puts agents from a file on their cells. Throws InputError, naming the particle, if one is
/// outside the room, overlaps another, or is not of one of so many species.
void adopt_agents(Particles& agents, const Room& room, std::size_t species_column, int species);

/// Moves each agent that may not stand where it does to a cell nearby where it may, and erases
/// those for which there is none. Lower ids keep their places.
void make_room(Particles& agents, const Room& room);

/// Moves the agents within a repelling or attracting brush, as far as the room lets them. It is for
/// when time stands still.
void push_agents(Particles& agents, const Room& room, const Brush& brush);

}  // namespace motes::lattice

#include "models/crowd/arrivals.hpp"

#include <fmt/core.h>

#include "models/crowd/tally.hpp"

namespace motes::crowd {

using lattice::Cell;

namespace {

constexpr double tries_per_placed_walker = 64;
constexpr double tries_per_cell = 8;

/// Up to `count` cells of a box that are among `allowed` and clear of those `taken`, to which they
/// are added.
std::vector<Cell> take_places(const CellBox& box, std::size_t count, const lattice::Stencil& body,
                              const lattice::CellSet& allowed, lattice::CellSet& taken,
                              Random& random) {
  std::vector<Cell> places;
  const auto take_if_free = [&](Cell cell) {
    if (!allowed.contains(cell) || body.meets(taken, cell)) return;
    taken.insert(cell);
    places.push_back(cell);
  };
  const auto tries = static_cast<std::size_t>(
      std::min(tries_per_placed_walker * static_cast<double>(count), tries_per_cell * box.area()));
  for (std::size_t i = 0; i < tries && places.size() < count; ++i) {
    throw_if_canceled();
    take_if_free(box.random_cell(random));
  }
  if (places.size() == count) return places;

  // A random scatter leaves gaps. Rows hold more, and any places to spare are dropped at random.
  for (const Cell cell : places) taken.erase(cell);
  places.clear();
  box.for_each_cell(take_if_free);
  while (places.size() > count) {
    Cell& spare = places[static_cast<std::size_t>(random.below(static_cast<int>(places.size())))];
    taken.erase(spare);
    spare = places.back();
    places.pop_back();
  }
  return places;
}

}  // namespace

void add_walker(World& world, std::size_t group, Cell cell, Random& random) {
  Particles& walkers = world.particles.write();
  const std::size_t row = walkers.size();
  walkers.resize(row + 1);
  const auto id = static_cast<std::uint64_t>(world.scalar(tally::ids));
  world.scalars[tally::ids] += 1;
  world.scalars[tally::admitted(group)] += 1;
  walkers.ids()[row] = static_cast<std::uint32_t>(id);
  walkers.set_position(row, center_of(cell));
  walkers[columns::species][row] = static_cast<float>(group);
  walkers[columns::heading][row] = lattice::up;
  walkers[columns::aim][row] = random.unit();
}

void place_walkers(World& world) {
  const Floor floor(world.params);
  world.particles.write().resize(0);
  for (const char* key : {tally::ids, tally::dropped, tally::unplaced}) world.scalars.erase(key);
  const lattice::Stencil body = lattice::Stencil::disc(floor.body_size());
  lattice::CellSet taken(floor.field());
  for (std::size_t i = 0; i < floor.groups().size(); ++i) {
    const Group& group = floor.groups()[i];
    world.scalars.erase(tally::admitted(i));
    if (group.placed == 0) continue;
    Random random = world.random("place").of(i);
    const std::size_t count = std::min(group.placed, max_particles - world.particles.size());
    const std::vector<Cell> places =
        take_places(group.entry(), count, body, floor.cells_leading_out(group), taken, random);
    for (const Cell cell : places) add_walker(world, i, cell, random);
    world.scalars[tally::unplaced] += static_cast<double>(group.placed - places.size());
  }
}

std::vector<Advice> placement_advice(const World& world) {
  const double unplaced = world.scalar(tally::unplaced);
  if (unplaced == 0) return {};
  return {{.text = fmt::format("At the start there was no room for {:.0f} of the placed walkers. "
                               "Enlarge the entrance, or place fewer.",
                               unplaced)}};
}

}  // namespace motes::crowd

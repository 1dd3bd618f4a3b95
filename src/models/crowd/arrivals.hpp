#pragma once

#include "models/crowd/floor.hpp"

/// How walkers come onto the floor.
namespace motes::crowd {

/// Adds a walker with a new id, and counts it as admitted.
void add_walker(World& world, std::size_t group, lattice::Cell cell, Random& random);

/// Replaces all walkers with those that the groups have `placed`. They stand on random cells of
/// their entrance from which a way leads out.
void place_walkers(World& world);

/// Says so if there was no room for all of them.
std::vector<Advice> placement_advice(const World& world);

}  // namespace motes::crowd

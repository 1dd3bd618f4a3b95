#pragma once

#include "models/swarm/swarm.hpp"

/// The boid that the user follows. Nothing here touches the particles, so looking changes no hash.
namespace motes::swarm {

/// The row of the boid that `view.selected` names, if it exists.
std::optional<std::size_t> selected_row(const World& world);

/// The boid whose path is highlighted: the selected one, or with `view.path` else the oldest.
std::optional<std::size_t> followed_row(const World& world);

/// Notes where the followed boid stands at the end of the step being taken.
void record_path(World& world);

/// Where the followed boid has been, latest first.
std::vector<lattice::Cell> recorded_path(const World& world);

}  // namespace motes::swarm

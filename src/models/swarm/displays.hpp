#pragma once

#include "models/swarm/swarm.hpp"

namespace motes::swarm {

/// Adds the displays that show what boids see: sight lines, link counts, group centers, needles,
/// and the selected boid's view.
void add_group_displays(const World& world, Drawing& drawing);

}  // namespace motes::swarm

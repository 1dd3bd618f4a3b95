#pragma once

#include "models/crowd/crowd.hpp"

namespace motes::crowd {

/// Colors the floor by the people on a square meter.
void add_density_map(const World& world, Drawing& drawing);

}  // namespace motes::crowd

#pragma once

#include "models/crowd/crowd.hpp"

namespace motes::crowd {

/// Colors the floor by the number of people per square meter.
void add_density_map(const World& world, Drawing& drawing);

}  // namespace motes::crowd

#pragma once

#include "check/contracts.hpp"

namespace motes::check {

/// Calls the law's `interact` for random pairs of the particles at chosen distances, to see that it
/// only adds to its sum, and adds nothing at distance zero or beyond a link's reach.
void check_pair_law(const Law& law, const Pass& pass, const Particles& particles,
                    std::optional<std::size_t> species_column, Problems& problems);

}  // namespace motes::check

#pragma once

#include <cstdint>
#include <vector>

#include "motes/domain.hpp"
#include "motes/particles.hpp"

/// What surrounds each particle, in a world of any scale. Results are by row.
namespace motes {

/// The logarithm of the density, but for a constant. It changes smoothly as the particles move.
std::vector<float> log_densities(const Particles& particles, const Domain& domain);

/// A distance that links the particles of a clump, but mostly not those of a gas.
float natural_link_distance(const Particles& particles, const Domain& domain);

/// A number below the count that all particles of a cluster share.
std::vector<std::uint32_t> cluster_labels(const Particles& particles, float link_distance,
                                          const Domain& domain);

}  // namespace motes

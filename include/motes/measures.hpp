#pragma once

#include "motes/domain.hpp"
#include "motes/model.hpp"
#include "motes/point_tree.hpp"

/// The stock measures. All are 0 for a world without particles, and none depends on the number of
/// threads.
namespace motes {

/// The measure `mean_speed`. Like the next three, it computes itself once it is declared.
Measure mean_speed_measure();
/// The measure `polar_order`.
Measure polar_order_measure();
/// The measure `neighbors`: how many others are within `radius` world units of a particle.
Measure neighbors_measure(float radius);
/// The measure `clusters`: how many `clusters_of` finds.
Measure clusters_measure(float link_distance, std::size_t min_size);

/// The mean length of the velocities, in world units per step.
double mean_speed(const Particles& particles);

/// |sum of v| / sum of |v|: 1 if all particles move the same way, and near 0 if they move at
/// random.
double polar_order(const Particles& particles);

/// |sum of r x v| / sum of |r||v| in the xy plane, with r measured from the centroid: 1 if all
/// particles circle it the same way.
double rotational_order(const Particles& particles);

/// How evenly the particles are spaced.
struct Spacing {
  double variation = 0;    ///< The nearest-neighbor distance's standard deviation over its mean.
  double chain_share = 0;  ///< The share with exactly two links, more than 120 degrees apart.
};

/// Particles within `link_distance` world units of each other are linked. Nothing wraps.
Spacing spacing_of(const PointTree& tree, float link_distance);

/// The mean number of other particles within `radius` world units, around at most 20,000 sampled
/// particles.
double mean_neighbors(const PointTree& tree, float radius, const Domain& domain = {});

/// The connected groups among the particles.
struct Clusters {
  std::size_t count = 0;     ///< How many there are.
  double share = 0;          ///< The share of all particles that are in one, from 0 to 1.
  double largest_share = 0;  ///< The share of all particles that are in the largest one.
};

/// The groups of `min_size` or more, where particles within `link_distance` world units of each
/// other are linked.
Clusters clusters_of(const PointTree& tree, float link_distance, std::size_t min_size,
                     const Domain& domain = {});

}  // namespace motes

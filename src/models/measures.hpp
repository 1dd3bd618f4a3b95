#pragma once

#include "models/point_tree.hpp"

/// Measures that several models report. All are 0 for a world without particles.
namespace motes {

double mean_speed(const Particles& particles);

/// |sum of r x v| / sum of |r||v| in the plane, with r measured from the centroid.
double rotation(const Particles& particles);

struct Spacing {
  double variation = 0;    ///< The nearest-neighbor distance's standard deviation over its mean.
  double chain_share = 0;  ///< Particles with exactly two links, more than 120 degrees apart.
};

Spacing spacing_of(const PointTree& tree, float link);

/// The shifts at which a world of this period repeats nearby, no shift included. An open world's
/// period is zero.
std::vector<Vec3> images_of(Vec3 period);

/// The mean number of others within `radius`, from a sample of the particles.
double mean_neighbors(const PointTree& tree, float radius, Vec3 period);

struct Groups {
  std::size_t count = 0;
  double share = 0;          ///< Of all particles, those in a group.
  double largest_share = 0;  ///< Of all particles, those in the largest one.
};

/// Groups of at least `least` particles linked within `link`. `period` is a wrapped world's size.
Groups groups_of(const PointTree& tree, float link, std::size_t least, Vec3 period = {});

}  // namespace motes

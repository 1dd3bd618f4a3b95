#pragma once

#include <algorithm>
#include <span>

#include "motes/measures.hpp"

/// What the measures have in common, whether a tree or a grid finds the neighbors.
namespace motes {

inline constexpr std::size_t max_neighbor_samples = 20'000;
/// Batches of a fixed size, added in order, give the same sums on any number of threads.
inline constexpr std::size_t points_per_batch = 1024;

inline std::size_t batches_of(std::size_t points) {
  return (points + points_per_batch - 1) / points_per_batch;
}

/// The sums behind `Spacing`, for one batch of points.
struct SpacingTally {
  double distance = 0;
  double distance2 = 0;
  double chained = 0;

  void add_nearest(float nearest2) {
    const double finite = std::min(nearest2, 1e38f);
    distance += std::sqrt(finite);
    distance2 += finite;
  }
  /// For a point that has exactly two links, at these offsets.
  void add_links(Vec3 a, Vec3 b) { chained += dot(a, b) < -0.5f * length(a) * length(b) ? 1 : 0; }
};

Spacing spacing_from(std::span<const SpacingTally> batches, std::size_t points);

/// `labels` gives each point the index of one point of its cluster.
Clusters clusters_from(std::span<const std::uint32_t> labels, std::size_t min_size);

}  // namespace motes

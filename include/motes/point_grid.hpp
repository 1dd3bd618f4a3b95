#pragma once

#include <memory>

#include "motes/measures.hpp"

namespace motes {

/// The measures of `PointTree` for one link distance, several times as fast: cheap enough to take
/// on every step. It sorts the positions into a grid and searches that on vectors and all threads.
/// Where the particles clump too tightly for a grid, it turns to a tree by itself. Several threads
/// may use it at once.
class PointGrid {
 public:
  /// Particles within `link_distance` world units of each other are linked. They must not change
  /// while the grid is in use, and must lie within the domain's box along its periodic axes.
  PointGrid(const Particles& particles, float link_distance, const Domain& domain = {});
  ~PointGrid();

  /// As `clusters_of`.
  Clusters clusters(std::size_t min_size) const;
  /// As `spacing_of`.
  Spacing spacing() const;
  /// As `mean_neighbors`, but it mostly counts around all of up to 60,000 particles.
  double mean_neighbors(float radius) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace motes

#pragma once

#include "models/crowd/floor.hpp"
#include "models/lattice/strips.hpp"

namespace motes::crowd {

/// The step toward an offset: along its larger axis, and along the smaller with probability
/// min / max. `chance` is uniform in [0, 1).
lattice::Cell step_toward(Vec3 offset, float chance);

/// The way around the drawn walls to one corridor: how far it is from every cell.
class Route {
 public:
  Route(const Floor& floor, Span corridor);

  /// Infinite where no way leads to the corridor.
  float distance(lattice::Cell cell) const { return distances_[layout_.index_of(cell)]; }
  bool reaches(lattice::Cell cell) const { return std::isfinite(distance(cell)); }

  /// The step by line of sight, unless walls hide the corridor or that step leads no nearer: then
  /// one down the distances. So the distance never grows, and a lone walker cannot go in circles.
  lattice::Cell corrected(lattice::Cell at, lattice::Cell by_sight, float chance) const;

 private:
  std::vector<float> distances_to(Span corridor, const Floor& floor, bool with_walls) const;

  bool cuts_corner(lattice::Cell at, lattice::Cell step) const {
    return !reaches({at.x + step.x, at.y}) || !reaches({at.x, at.y + step.y});
  }

  lattice::Strips layout_;
  std::vector<float> distances_;
  lattice::CellSet hidden_;  ///< Where the drawn walls lengthen the way.
};

}  // namespace motes::crowd

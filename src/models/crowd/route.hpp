#pragma once

#include "models/crowd/floor.hpp"

namespace motes::crowd {

/// The step toward an offset: along its larger axis, and along the smaller with probability
/// min / max. `chance` is uniform in [0, 1).
lattice::Cell step_toward(Vec3 offset, float chance);

/// The way around the drawn walls to one corridor: how far it is from every cell.
class Route {
 public:
  Route(const Floor& floor, Span corridor);

  bool reaches(lattice::Cell cell) const { return std::isfinite(distance(cell)); }

  /// The step by line of sight, unless walls hide the corridor or that step leads no nearer: then
  /// one down the distances. So the distance never grows, and a lone walker cannot go in circles.
  lattice::Cell corrected(lattice::Cell at, lattice::Cell by_sight, float chance) const;

 private:
  std::vector<float> distances_to(Span corridor, const Floor& floor, bool with_walls) const;

  std::size_t index_of(lattice::Cell cell) const {
    return padded_.index_of(cell + lattice::Cell{1, 1});
  }
  float distance(lattice::Cell cell) const { return distances_[index_of(cell)]; }
  bool cuts_corner(lattice::Cell at, lattice::Cell step) const {
    return !reaches({at.x + step.x, at.y}) || !reaches({at.x, at.y + step.y});
  }

  lattice::Field padded_;  ///< The field with a border of one cell.
  std::vector<float> distances_;
  lattice::CellSet hidden_;  ///< Where the drawn walls lengthen the way.
};

}  // namespace motes::crowd

#pragma once

#include "models/crowd/floor.hpp"
#include "models/lattice/strips.hpp"

namespace motes::crowd {

/// The step toward an offset: along its larger axis, and along the smaller with probability
/// min / max. `chance` is uniform in [0, 1).
lattice::Cell step_toward(Vec3 offset, float chance);

/// The way around the walls to a group's corridor or its nearest exit: how far it is from every
/// cell.
class Route {
 public:
  Route(const Floor& floor, const Group& group);

  /// Infinite where no way leads out.
  float distance(lattice::Cell cell) const { return distances_[layout_.index_of(cell)]; }
  bool reaches(lattice::Cell cell) const { return std::isfinite(distance(cell)); }
  /// Whether a body on this cell touches an exit, or is past the corridor.
  bool ends_at(lattice::Cell cell) const { return distance(cell) == 0; }

  /// The step by line of sight, unless walls hide the corridor or that step leads no nearer: then
  /// one down the distances. So the distance never grows, and a lone walker cannot go in circles.
  lattice::Cell corrected(lattice::Cell at, lattice::Cell by_sight, float chance) const;
  /// A step down the distances. It is zero where the route ends or does not reach.
  lattice::Cell downhill(lattice::Cell at, float chance) const;

 private:
  std::vector<float> distances_for(const Group& group, const Floor& floor, bool with_walls) const;

  bool cuts_corner(lattice::Cell at, lattice::Cell step) const {
    return !reaches({at.x + step.x, at.y}) || !reaches({at.x, at.y + step.y});
  }

  lattice::Strips layout_;
  std::vector<float> distances_;
  lattice::CellSet hidden_;  ///< Where the drawn walls lengthen the way.
};

}  // namespace motes::crowd

#pragma once

#include "models/lattice/cell_set.hpp"

namespace motes::crowd {

/// Slows walkers as density slows real people.
class MeasuredPace {
 public:
  /// How often a contested cell blocks all who want it.
  static constexpr float friction = 0.7f;

  explicit MeasuredPace(int body_size);

  /// From the density in the forward half of the 5 x 5 bodies around a walker.
  float chance_to_act(const lattice::CellSet& walkers, lattice::Cell at,
                      lattice::Direction goal) const {
    const int ahead = halves_[static_cast<std::size_t>(goal)].count(walkers, at);
    return chances_[static_cast<std::size_t>(ahead)];
  }

 private:
  std::vector<lattice::Stencil> halves_;  ///< By direction.
  std::vector<float> chances_;            ///< By the number of walkers ahead.
};

}  // namespace motes::crowd

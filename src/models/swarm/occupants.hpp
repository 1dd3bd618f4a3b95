#pragma once

#include <limits>
#include <vector>

#include "models/lattice/neighborhood.hpp"
#include "models/swarm/rules.hpp"

namespace motes::swarm {

/// Who stands on each cell. In a dense swarm, looking at the nearest cells first finds a boid's
/// closest neighbors after a few, while the bins would offer the more boids the denser it is.
class Occupants {
 public:
  /// Whether it is quicker than the bins, and small. On a tiny torus it would meet boids twice.
  static bool suits(const lattice::Field& field, std::size_t boids) {
    return field.cells() <= 8 * boids && std::min(field.width, field.height) > 2 * separation_steps;
  }

  Occupants() {
    for (int y = -separation_steps; y <= separation_steps; ++y) {
      for (int x = -separation_steps; x <= separation_steps; ++x) {
        if (x != 0 || y != 0) offsets_.push_back({x, y});
      }
    }
    std::sort(offsets_.begin(), offsets_.end(),
              [](lattice::Cell a, lattice::Cell b) { return length2(a) < length2(b); });
  }

  void index(const lattice::Neighborhood& neighborhood, const lattice::Field& field) {
    field_ = field;
    slots_.assign(field.cells(), nobody);
    for (std::uint32_t slot = 0; slot < neighborhood.size(); ++slot)
      slots_[field.index_of(neighborhood.cell(slot))] = slot;
  }

  void move(lattice::Cell from, lattice::Cell to) {
    std::swap(slots_[field_.index_of(from)], slots_[field_.index_of(to)]);
  }

  void prefetch(lattice::Cell center) const {
    for (int y = -2; y <= 2; ++y)
      __builtin_prefetch(&slots_[field_.index_of(field_.clamped({center.x, center.y + y}))]);
  }

  /// Calls `visit(slot, offset)` for all boids within two steps of a cell, and for the nearest of
  /// those within `max_steps`, which is from 2 to `separation_steps`.
  template <class Visit>
  void for_each_closest(lattice::Cell center, int max_steps, const Visit& visit) const {
    constexpr int within_two_steps = length2(lattice::Cell{2, 2});
    int reach2 = std::numeric_limits<int>::max();
    for (const lattice::Cell offset : offsets_) {
      if (length2(offset) > reach2) return;
      const lattice::Cell cell = field_.wrapped(center + offset);
      if (!field_.contains(cell)) continue;
      const std::uint32_t slot = slots_[field_.index_of(cell)];
      if (slot == nobody || steps_across(offset) > max_steps) continue;
      visit(slot, offset);
      reach2 = std::max(length2(offset), within_two_steps);
    }
  }

 private:
  static constexpr std::uint32_t nobody = std::numeric_limits<std::uint32_t>::max();

  std::vector<lattice::Cell> offsets_;  ///< Nearest first.
  lattice::Field field_;
  std::vector<std::uint32_t> slots_;  ///< By cell.
};

}  // namespace motes::swarm

#pragma once

#include <optional>

#include "models/swarm/wishes.hpp"

namespace motes::swarm {

/// A boid separates from another that is within this many cells in both x and y.
inline constexpr int separation_steps = 5;

/// Some of the eight directions.
class Options {
 public:
  void add(lattice::Direction direction) { bits_ |= 1U << direction; }
  bool has(lattice::Direction direction) const { return (bits_ >> direction & 1U) != 0; }
  bool empty() const { return bits_ == 0; }
  bool shares_any(Options other) const { return (bits_ & other.bits_) != 0; }

  /// Those of the lowest cost. It is never empty unless these are.
  template <class Cost>
  Options cheapest(const Cost& cost_of) const {
    using Number = decltype(cost_of(0));
    std::array<Number, lattice::directions> costs{};
    Number least = std::numeric_limits<Number>::max();
    for (lattice::Direction direction = 0; Number & cost : costs) {
      cost = has(direction) ? cost_of(direction) : std::numeric_limits<Number>::max();
      least = std::min(least, cost);
      ++direction;
    }
    Options best;
    for (std::size_t i = 0; i < costs.size(); ++i) best.bits_ |= (costs[i] == least ? 1U : 0U) << i;
    return best;
  }

  lattice::Direction any(Random& random) const;

 private:
  unsigned bits_ = 0;
};

/// What is around a boid when its turn comes.
struct Situation {
  lattice::Cell at{};
  Options free{};
  std::optional<lattice::Cell> intruder{};  ///< The offset of a too near boid's next cell.
  std::optional<Vec3> pointer{};            ///< The offset of a repelling pointer in reach.
};

struct Decision {
  Options directions{};  ///< All equally good; none at a standstill.
  Rule rule = Rule::standstill;
};

/// Applies the ranked rules. Each narrows the directions, and none after the first empties them.
Decision decide(const lattice::Field& field, const Situation& situation, const Wish& wish);

}  // namespace motes::swarm

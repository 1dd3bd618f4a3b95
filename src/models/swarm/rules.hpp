#pragma once

#include <optional>

#include "models/swarm/steering.hpp"

namespace motes::swarm {

/// The largest `separation_distance`.
inline constexpr int separation_steps = 5;

/// Some of the eight directions.
class DirectionSet {
 public:
  DirectionSet() = default;
  explicit DirectionSet(lattice::Direction only) : bits_(1U << only) {}
  static DirectionSet all() {
    DirectionSet set;
    set.bits_ = (1U << lattice::directions) - 1;
    return set;
  }

  void add(lattice::Direction direction) { bits_ |= 1U << direction; }
  bool has(lattice::Direction direction) const { return (bits_ >> direction & 1U) != 0; }
  bool empty() const { return bits_ == 0; }
  bool shares_any(DirectionSet other) const { return (bits_ & other.bits_) != 0; }

  /// The directions of the lowest cost. The result is empty only if this set is.
  template <class Cost>
  DirectionSet cheapest(const Cost& cost_of) const {
    using Number = decltype(cost_of(0));
    std::array<Number, lattice::directions> costs{};
    Number min_cost = std::numeric_limits<Number>::max();
    for (lattice::Direction direction = 0; Number & cost : costs) {
      cost = has(direction) ? cost_of(direction) : std::numeric_limits<Number>::max();
      min_cost = std::min(min_cost, cost);
      ++direction;
    }
    DirectionSet best;
    for (std::size_t i = 0; i < costs.size(); ++i)
      best.bits_ |= (costs[i] == min_cost ? 1U : 0U) << i;
    return best;
  }

  lattice::Direction any(Random& random) const;

 private:
  unsigned bits_ = 0;
};

/// What is around a boid when its turn comes.
struct Situation {
  lattice::Cell at{};
  DirectionSet free{};
  std::optional<lattice::Cell>
      too_near{};                 ///< The offset of the next cell of a boid that is too near.
  std::optional<Vec3> pointer{};  ///< The offset of a repelling pointer in reach.
};

struct Decision {
  DirectionSet directions{};  ///< All equally good; none at a standstill.
  Rule rule = Rule::standstill;
};

/// Applies the ranked rules. Each narrows the directions, and none after the first empties them.
Decision decide(const lattice::Field& field, const Situation& situation, const Steering& steering);

}  // namespace motes::swarm

#include "models/swarm/rules.hpp"

#include <bit>

namespace motes::swarm {

using lattice::Cell;
using lattice::Direction;
using lattice::step_of;

namespace {

/// With `margin_stop`, an edge that is under this many cells away turns a boid back.
constexpr int margin = 10;

bool is_in_margin(int place, int size) { return place < margin || size - 1 - place < margin; }

/// How many of the near edges on one axis a step fails to lead away from.
int edge_violations(int place, int size, int step) {
  return (place < margin && step <= 0 ? 1 : 0) + (size - 1 - place < margin && step >= 0 ? 1 : 0);
}

/// The rules below the boundary. Only the first that applies counts.
Decision steer(DirectionSet options, const Situation& situation, const Steering& steering) {
  if (const auto pointer = situation.pointer) {
    const auto nearness = [&](Direction way) {
      return -length(center_of(step_of(way)) - *pointer);
    };
    return {options.cheapest(nearness), Rule::pointer};
  }
  if (const auto too_near = situation.too_near) {
    const auto nearness = [&](Direction way) { return -length2(step_of(way) - *too_near); };
    return {options.cheapest(nearness), Rule::separation};
  }
  if (options.has(steering.direction)) return {DirectionSet(steering.direction), steering.reason};
  const auto turn = [&](Direction way) {
    return lattice::eighths_between(way, steering.direction);
  };
  return {options.cheapest(turn), steering.reason};
}

}  // namespace

Direction DirectionSet::any(Random& random) const {
  unsigned rest = bits_;
  if (!std::has_single_bit(rest)) {
    for (int skipped = random.below(std::popcount(rest)); skipped > 0; --skipped) rest &= rest - 1;
  }
  return std::countr_zero(rest);
}

Decision decide(const lattice::Field& field, const Situation& situation, const Steering& steering) {
  if (situation.free.empty()) return {};
  const Decision unbounded = steer(situation.free, situation, steering);
  const Cell at = situation.at;
  if (field.wraps || !(is_in_margin(at.x, field.width) || is_in_margin(at.y, field.height)))
    return unbounded;

  const DirectionSet inward = situation.free.cheapest([&](Direction way) {
    return edge_violations(at.x, field.width, step_of(way).x) +
           edge_violations(at.y, field.height, step_of(way).y);
  });
  Decision bounded = steer(inward, situation, steering);
  if (!bounded.directions.shares_any(unbounded.directions)) bounded.rule = Rule::boundary;
  return bounded;
}

}  // namespace motes::swarm

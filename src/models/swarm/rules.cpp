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

/// The near edges on one axis from which a step does not lead away.
int faults(int place, int size, int step) {
  return (place < margin && step <= 0 ? 1 : 0) + (size - 1 - place < margin && step >= 0 ? 1 : 0);
}

/// The rules below the boundary. The first that applies is the only one.
Decision steer(Options options, const Situation& situation, const Wish& wish) {
  if (const auto pointer = situation.pointer) {
    const auto nearness = [&](Direction way) {
      return -length(center_of(step_of(way)) - *pointer);
    };
    return {options.cheapest(nearness), Rule::pointer};
  }
  if (const auto intruder = situation.intruder) {
    const auto nearness = [&](Direction way) { return -length2(step_of(way) - *intruder); };
    return {options.cheapest(nearness), Rule::separation};
  }
  const auto turn = [&](Direction way) { return lattice::eighths_between(way, wish.direction); };
  return {options.cheapest(turn), wish.reason};
}

}  // namespace

Direction Options::any(Random& random) const {
  unsigned rest = bits_;
  if (!std::has_single_bit(rest)) {
    for (int skipped = random.below(std::popcount(rest)); skipped > 0; --skipped) rest &= rest - 1;
  }
  return std::countr_zero(rest);
}

Decision decide(const lattice::Field& field, const Situation& situation, const Wish& wish) {
  if (situation.free.empty()) return {};
  const Decision unbounded = steer(situation.free, situation, wish);
  const Cell at = situation.at;
  if (field.wraps || !(is_in_margin(at.x, field.width) || is_in_margin(at.y, field.height)))
    return unbounded;

  const Options inward = situation.free.cheapest([&](Direction way) {
    return faults(at.x, field.width, step_of(way).x) + faults(at.y, field.height, step_of(way).y);
  });
  Decision bounded = steer(inward, situation, wish);
  if (!bounded.directions.shares_any(unbounded.directions)) bounded.rule = Rule::boundary;
  return bounded;
}

}  // namespace motes::swarm

#pragma once

#include "motes/error.hpp"
#include "support/scenes.hpp"

/// Random floor plans for the crowd, and what must hold on any of them.
namespace motes::test {

/// A small field with random groups and walls. It may be walled off.
Scene random_plan(std::uint64_t seed, int walls);

/// Worked out from the parameters alone, in double precision, for a floor without a `plan`. Drawn
/// walls count as `slack` thicker on each side.
bool is_in_wall(const Params& params, double x, double y, double slack = 0);

/// Whether nobody overlaps, stands in a wall or is lost.
bool is_sound(const Simulation& simulation);

/// False if the model refused it.
template <class Work>
bool is_accepted(const Work& work) {
  try {
    work();
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace motes::test

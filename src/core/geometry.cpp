#include "motes/geometry.hpp"

#include <numbers>

namespace motes {
namespace {

double sine_of_turns(double turns) {
  turns -= std::floor(turns + 0.5);
  if (std::abs(turns) > 0.25) turns = std::copysign(0.5, turns) - turns;
  const double angle = 2 * std::numbers::pi * turns;
  // Taylor's series to the 15th power: within 1e-11 on a quarter circle.
  double series = 1;
  for (int power = 15; power > 1; power -= 2) {
    series = 1 - series * angle * angle * (1.0 / (power * (power - 1)));
  }
  return angle * series;
}

}  // namespace

Vec3 on_circle(double turns) {
  return {static_cast<float>(sine_of_turns(turns + 0.25)),
          static_cast<float>(sine_of_turns(turns))};
}

}  // namespace motes

#pragma once

#include "rule/algebra.hpp"

/// What Motes adds to every rule after its last line.
namespace motes::rule {

struct Motion {
  Quantity position;
  Quantity velocity;
};

/// Adds the tool's push to the velocity, and the velocity to the position.
Motion moved(Algebra& algebra, const Motion& motion);

/// With the boundary applied. A particle that is inside the world keeps every bit.
Motion confined(Algebra& algebra, const Motion& motion);

/// A uniformly random place in the world.
Quantity random_place(Algebra& algebra);

}  // namespace motes::rule

#pragma once

#include "motes/particles.hpp"

namespace motes {

/// The box around the bulk of the particles, in world units, estimated from at most `samples`
/// evenly spaced rows. Outliers are left out, so that they stretch neither a grid nor a view.
Box extent_of(const Particles& particles, std::size_t samples);

}  // namespace motes

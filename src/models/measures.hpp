#pragma once

#include "motes/measures.hpp"

namespace motes {

inline double mean_neighbors(const PointTree& tree, float radius, Vec3 period) {
  return mean_neighbors(tree, radius, {{{}, period}, {period.x > 0, period.y > 0, period.z > 0}});
}

}  // namespace motes

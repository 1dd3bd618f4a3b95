#pragma once

#include "motes/scene.hpp"

namespace motes {

/// For a model in whose start some columns are computed from others, as a rule's states are from
/// its positions.
class StartCompletion {
 public:
  virtual ~StartCompletion() = default;
  /// Computes again the columns that the table leaves out, now that the world has the given ones.
  virtual void complete_start(World& world, const ParticleTable& given) const = 0;
};

}  // namespace motes

#pragma once

#include <memory>

#include "core/frame.hpp"

namespace motes {

/// Turns worlds into frames. A frame's columns are used again once everyone has let go of it, since
/// fresh memory is zeroed and paged in by one thread, which takes longer than a step on many cores.
class FrameMaker {
 public:
  FrameMaker();

  /// Particles that are on the GPU are copied there.
  std::shared_ptr<Frame> make(const Model& model, const World& world);

 private:
  struct Spare;

  Particles copy_of(const Particles& particles, std::size_t extra_columns) const;

  std::shared_ptr<Spare> spare_;
};

}  // namespace motes

#pragma once

#include <memory>

#include "core/frame.hpp"

namespace motes {

/// Makes frames whose columns are used again once everyone has let go of them. Fresh memory would
/// be zeroed and paged in by one thread, which takes longer than a step on many cores.
class FramePool {
 public:
  FramePool();

  std::shared_ptr<Frame> make(Frame frame) const;
  /// Copies the particles into the frame, in parallel.
  void fill(Frame& frame, const Particles& particles) const;

 private:
  struct Spare;
  std::shared_ptr<Spare> spare_;
};

}  // namespace motes

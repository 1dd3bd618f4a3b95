#pragma once

#include <chrono>
#include <memory>

#include "core/frame.hpp"

namespace motes {

/// Turns worlds into frames. A frame's columns are used again once everyone has let go of it, since
/// fresh memory is zeroed and paged in by one thread, which takes longer than a step on many cores.
class FrameMaker {
 public:
  FrameMaker();

  /// The particles are copied unless `on_device` holds them.
  std::shared_ptr<Frame> make(const Model& model, const World& world,
                              std::shared_ptr<const DeviceColumns> on_device);

 private:
  using Clock = std::chrono::steady_clock;
  struct Spare;

  Particles copy_of(const Particles& particles) const;
  Box extent(const Model& model, const World& world, const Drawing& drawing);

  std::shared_ptr<Spare> spare_;
  Box extent_;
  Clock::time_point extent_due_;
};

}  // namespace motes

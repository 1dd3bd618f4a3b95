#pragma once

#include <vector>

#include "core/device_particles.hpp"
#include "gpu/work_queue.hpp"

namespace motes {

/// The buffers through which frames reach the renderer's context. Each is used again once its
/// frame is gone, and fences keep the copy into it and the drawing from it apart.
class FrameBuffers {
 public:
  /// Without `reuses`, each frame gets a fresh one.
  explicit FrameBuffers(bool reuses) : reuses_(reuses) {}

  std::shared_ptr<const DeviceColumns> copy(WorkQueue& queue, const gl::Buffer& state,
                                            const std::set<std::size_t>& columns,
                                            std::size_t stride, std::size_t rows);

 private:
  struct Shared;

  std::shared_ptr<Shared> unused_buffer(std::size_t bytes);

  bool reuses_;
  std::vector<std::shared_ptr<Shared>> buffers_;
};

}  // namespace motes

#include "gpu/frame_buffers.hpp"

#include <algorithm>
#include <mutex>

namespace motes {

struct FrameBuffers::Shared final : DeviceColumns {
  void await() const override { copied.hold_back_later_commands(); }
  void release() const override {
    const std::lock_guard lock(mutex);
    drawn = gl::Fence::place();
  }

  gl::Buffer storage;
  gl::Fence copied;
  mutable std::mutex mutex;
  mutable gl::Fence drawn;
};

std::shared_ptr<FrameBuffers::Shared> FrameBuffers::unused_buffer(std::size_t bytes) {
  const auto is_unused = [](const auto& buffer) { return buffer.use_count() == 1; };
  std::erase_if(buffers_, [&](const auto& buffer) {
    return is_unused(buffer) && buffer->storage.size() != bytes;
  });
  if (const auto found = std::ranges::find_if(buffers_, is_unused); found != buffers_.end())
    return *found;
  auto fresh = std::make_shared<Shared>();
  fresh->storage.allocate(bytes, nullptr, GL_STATIC_COPY);
  fresh->buffer = fresh->storage.name();
  if (reuses_) buffers_.push_back(fresh);
  return fresh;
}

std::shared_ptr<const DeviceColumns> FrameBuffers::copy(WorkQueue& queue, const gl::Buffer& state,
                                                        const std::set<std::size_t>& columns,
                                                        std::size_t stride, std::size_t rows) {
  const std::size_t column_bytes = gl::word * stride;
  const std::shared_ptr<Shared> shared = unused_buffer(column_bytes * (*columns.rbegin() + 1));
  const std::lock_guard lock(shared->mutex);
  shared->drawn.hold_back_later_commands();
  for (const std::size_t c : columns)
    queue.copy(state, column_bytes * c, shared->storage, column_bytes * c, gl::word * rows);
  shared->copied = gl::Fence::place();
  shared->stride = stride;
  return shared;
}

}  // namespace motes

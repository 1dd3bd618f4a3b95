#include "play/frame_pool.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/parallel.hpp"

namespace motes {

struct FramePool::Spare {
  std::mutex mutex;
  Particles particles;

  Particles exchange(Particles other) {
    const std::lock_guard lock(mutex);
    return std::exchange(particles, std::move(other));
  }
};

FramePool::FramePool() : spare_(std::make_shared<Spare>()) {}

std::shared_ptr<Frame> FramePool::make(Frame frame) const {
  return {new Frame(std::move(frame)), [spare = spare_](Frame* done) {
            const std::unique_ptr<Frame> owner(done);
            spare->exchange(std::move(done->particles));
          }};
}

void FramePool::fill(Frame& frame, const Particles& particles) const {
  Particles& copy = frame.particles = spare_->exchange({});
  if (copy.column_count() != particles.column_count() ||
      copy.dimensions() != particles.dimensions() || copy.size() > 2 * particles.size())
    copy = Particles(particles.dimensions(), particles.column_count());
  copy.resize(particles.size());
  parallel_for(particles.size(), 32'768, [&](std::size_t begin, std::size_t end) {
    for (std::size_t c = 0; c < particles.column_count(); ++c)
      std::copy_n(particles[c].data() + begin, end - begin, copy[c].data() + begin);
    std::copy_n(particles.ids().data() + begin, end - begin, copy.ids().data() + begin);
  });
}

}  // namespace motes

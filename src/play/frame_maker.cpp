#include "play/frame_maker.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/parallel.hpp"
#include "motes/extent.hpp"
#include "motes/palette.hpp"
#include "motes/roles.hpp"

namespace motes {

struct FrameMaker::Spare {
  std::mutex mutex;
  Particles particles;

  Particles exchange(Particles other) {
    const std::lock_guard lock(mutex);
    return std::exchange(particles, std::move(other));
  }
};

FrameMaker::FrameMaker() : spare_(std::make_shared<Spare>()) {}

std::shared_ptr<Frame> FrameMaker::make(const Model& model, const World& world,
                                        std::shared_ptr<const DeviceColumns> on_device) {
  Frame frame{.model = &model,
              .params = world.params,
              .step = world.step,
              .count = world.particles.size(),
              .drawing = model.draw(world),
              .advice = model.advise(world),
              .device = std::move(on_device)};
  if (const auto palette = chosen_palette(world.params)) recolor(frame.drawing.sprites, *palette);
  frame.extent = extent(model, world, frame.drawing);
  if (!frame.device) frame.particles = copy_of(world.particles.read());
  const auto recycle = [spare = spare_](Frame* done) {
    const std::unique_ptr<Frame> owner(done);
    spare->exchange(std::move(done->particles));
  };
  return {new Frame(std::move(frame)), recycle};
}

Particles FrameMaker::copy_of(const Particles& particles) const {
  Particles copy = spare_->exchange({});
  if (copy.column_count() != particles.column_count() ||
      copy.dimensions() != particles.dimensions() || copy.size() > 2 * particles.size())
    copy = Particles(particles.dimensions(), particles.column_count());
  copy.resize(particles.size());
  parallel_for(particles.size(), 32'768, [&](std::size_t begin, std::size_t end) {
    for (std::size_t c = 0; c < particles.column_count(); ++c)
      std::copy_n(particles[c].data() + begin, end - begin, copy[c].data() + begin);
    std::copy_n(particles.ids().data() + begin, end - begin, copy.ids().data() + begin);
  });
  return copy;
}

Box FrameMaker::extent(const Model& model, const World& world, const Drawing& drawing) {
  if (drawing.bounds) return *drawing.bounds;
  // Looking at particles on the GPU means fetching them, so that gets a fiftieth of the time.
  const auto began = Clock::now();
  if (!world.particles.on_device() || began >= extent_due_) {
    extent_ = extent_of(world.particles.read(), 2048);
    extent_due_ = began + 50 * (Clock::now() - began);
  }
  const bool spatial = is_3d(model.info());
  const Vec3 margin = Vec3{1, 1, spatial ? 1.0f : 0.0f} * (4 * drawing.sprites.radius);
  return {extent_.min - margin, extent_.max + margin};
}

}  // namespace motes

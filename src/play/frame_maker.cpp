#include "play/frame_maker.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/parallel.hpp"
#include "motes/extent.hpp"
#include "motes/marks.hpp"
#include "motes/roles.hpp"
#include "play/coloring.hpp"

namespace motes {
namespace {

constexpr std::size_t extent_samples = 2048;

Box extent_of_sprites(const Model& model, const ParticleStore& particles, const Sprites& sprites) {
  DeviceParticles* device = DeviceParticles::of(particles);
  const std::size_t samples = std::min(extent_samples, particles.size());
  const Box centers = device != nullptr ? extent_of(device->sample(samples), samples)
                                        : extent_of(particles.read(), samples);
  const Vec3 margin = Vec3{1, 1, is_3d(model.info()) ? 1.0f : 0.0f} * (4 * sprites.radius);
  return {centers.min - margin, centers.max + margin};
}

void remove_outline(Drawing& drawing) {
  if (!drawing.bounds) return;
  std::vector<Mark> edges;
  add_outline(edges, *drawing.bounds, {});
  std::erase_if(drawing.below, [&](const Mark& mark) {
    // A wall along the edge has a thickness, and stays.
    return mark.shape == Mark::Shape::line && mark.radius == 0 &&
           std::ranges::any_of(edges, [&](const Mark& edge) {
             return edge.from == mark.from && edge.to == mark.to;
           });
  });
}

std::set<std::size_t> drawn_columns(const Frame& frame) {
  const Sprites& sprites = frame.drawing.sprites;
  std::set<std::size_t> columns;
  const std::size_t vectors = frame.shows_velocity() ? 2 : 1;
  for (std::size_t c = 0; c < vectors * frame.model->info().dimensions; ++c) columns.insert(c);
  if (sprites.tint == Sprites::Tint::ramp || sprites.tint == Sprites::Tint::index)
    columns.insert(sprites.column);
  for (const auto& column : {sprites.opacity_column, sprites.scale_column, sprites.accent_column}) {
    if (column) columns.insert(*column);
  }
  return columns;
}

}  // namespace

struct FrameMaker::Spare {
  std::mutex mutex;
  Particles particles;

  Particles exchange(Particles other) {
    const std::lock_guard lock(mutex);
    return std::exchange(particles, std::move(other));
  }
};

FrameMaker::FrameMaker() : spare_(std::make_shared<Spare>()) {}

std::shared_ptr<Frame> FrameMaker::make(const Model& model, const World& world) {
  Frame frame{.model = &model,
              .params = world.params,
              .step = world.step,
              .count = world.particles.size(),
              .drawing = model.draw(world),
              .advice = model.advise(world)};
  const Style style = Style::of(world.params);
  const ColorColumns colors = color_sprites(model, world, style, frame.drawing);
  frame.drawing.fills = frame.drawing.fills || (style.fills && frame.drawing.bounds);
  if (style.fills || !style.shows_outline) remove_outline(frame.drawing);
  frame.extent = frame.drawing.bounds
                     ? *frame.drawing.bounds
                     : extent_of_sprites(model, world.particles, frame.drawing.sprites);
  DeviceParticles* device = DeviceParticles::of(world.particles);
  if (device != nullptr && colors.empty()) {
    frame.device = device->share(drawn_columns(frame));
  } else {
    const Particles& particles = world.particles.read();
    frame.particles = copy_of(particles, colors.size());
    for (std::size_t i = 0; i < colors.size(); ++i)
      std::ranges::copy(colors[i], frame.particles[particles.column_count() + i].begin());
  }
  const auto recycle = [spare = spare_](Frame* done) {
    const std::unique_ptr<Frame> owner(done);
    spare->exchange(std::move(done->particles));
  };
  return {new Frame(std::move(frame)), recycle};
}

Particles FrameMaker::copy_of(const Particles& particles, std::size_t extra_columns) const {
  const std::size_t columns = particles.column_count() + extra_columns;
  Particles copy = spare_->exchange({});
  if (copy.column_count() != columns || copy.dimensions() != particles.dimensions() ||
      copy.size() > 2 * particles.size())
    copy = Particles(particles.dimensions(), columns);
  copy.resize(particles.size());
  parallel_for(particles.size(), 32'768, [&](std::size_t begin, std::size_t end) {
    for (std::size_t c = 0; c < particles.column_count(); ++c)
      std::copy_n(particles[c].data() + begin, end - begin, copy[c].data() + begin);
    std::copy_n(particles.ids().data() + begin, end - begin, copy.ids().data() + begin);
  });
  return copy;
}

}  // namespace motes

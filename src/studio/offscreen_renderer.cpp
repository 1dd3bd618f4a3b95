#include "studio/offscreen_renderer.hpp"

#include <algorithm>
#include <utility>

#include "motes/error.hpp"

namespace motes {
namespace {

/// The longest trail, in steps, that an event switches on.
std::uint64_t longest_trail_of_events(const Scene& scene) {
  Params params = scene.params;
  std::uint64_t longest = 0;
  for (const Event& event : scene.events) {
    for (const Change& change : event.changes) {
      if (change.key != "view.trail") continue;
      params.set(change.key, change.value);
      longest = std::max(longest, Renderer::trail_steps(params));
    }
  }
  return longest;
}

}  // namespace

OffscreenRenderer::OffscreenRenderer(Options options) : options_(std::move(options)) {
  Renderer::check_size(options_.size);
}

std::uint64_t OffscreenRenderer::trail_steps(const Simulation& simulation) {
  return std::max(Renderer::trail_steps(simulation.world().params),
                  longest_trail_of_events(simulation.scene()));
}

void OffscreenRenderer::after_step(Simulation& simulation, std::uint64_t picture_step) {
  if (!trail_of_events_) trail_of_events_ = longest_trail_of_events(simulation.scene());
  const World& world = simulation.world();
  const std::uint64_t trail = std::max(Renderer::trail_steps(world.params), *trail_of_events_);
  if (world.step < picture_step && world.step + trail > picture_step) draw_step(simulation);
}

Image OffscreenRenderer::picture(Simulation& simulation) {
  draw_step(simulation);
  if (const auto problem = renderer_.problem()) throw InputError(*problem);
  return renderer_.capture(camera_.value(), options_.transparent);
}

void OffscreenRenderer::draw_step(Simulation& simulation) {
  const auto frame = simulation.frame();
  frame->params.set(options_.view);
  const Camera best = Camera::of(*frame, options_.size);
  const bool glides = options_.steady || Renderer::trail_steps(frame->params) > 0;
  if (!camera_ || !glides || camera_->flipped != best.flipped) camera_ = best;
  const std::uint64_t steps = frame->step - std::min(frame->step, last_step_);
  last_step_ = frame->step;
  fit_.ease(*camera_, best, static_cast<float>(steps) / 60);
  renderer_.set_frame(frame, *camera_);
}

}  // namespace motes

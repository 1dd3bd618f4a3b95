#include "studio/offscreen_renderer.hpp"

#include <algorithm>
#include <utility>

#include "motes/error.hpp"
#include "tracks/compiled_track.hpp"

namespace motes {
namespace {

/// What a formula will give is not known, so this much is prepared for.
constexpr double longest_trail_of_formulas = 0.99;

/// The longest trail, in steps, that an event or a track switches on.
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
  if (const Track* track = find_track(scene.tracks, "view.trail")) {
    if (!track->formula.empty()) params.set("view.trail", longest_trail_of_formulas);
    longest = std::max(longest, Renderer::trail_steps(params));
    for (const Keyframe& key : track->keys) {
      params.set("view.trail", key.value);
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
  if (world.step < picture_step && world.step + trail > picture_step) draw(simulation.frame());
}

Image OffscreenRenderer::picture(const std::shared_ptr<Frame>& frame) {
  draw(frame);
  if (const auto problem = renderer_.problem()) throw InputError(*problem);
  return renderer_.capture(camera_.value(), options_.transparent);
}

void OffscreenRenderer::draw(const std::shared_ptr<Frame>& frame) {
  frame->params.set(options_.view);
  const Camera best = Camera::of(*frame, options_.size);
  const bool fits = frame->params["view.span"].number() == 0;
  const bool glides = fits && (options_.steady || Renderer::trail_steps(frame->params) > 0);
  const Camera before = glides ? camera_.value_or(best) : best;
  camera_ = best;
  camera_->center = before.center;
  camera_->span = before.span;
  const std::uint64_t steps = frame->step - std::min(frame->step, last_step_);
  last_step_ = frame->step;
  if (!glides) fit_.refit();
  fit_.ease(*camera_, best, static_cast<float>(steps) / 60);
  renderer_.set_frame(frame, *camera_);
}

}  // namespace motes

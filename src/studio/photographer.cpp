#include "studio/photographer.hpp"

#include <algorithm>
#include <utility>

namespace motes {

Photographer::Photographer(Options options) : options_(std::move(options)) {
  Renderer::check_size(options_.size);
}

std::uint64_t Photographer::run_up(const Simulation& simulation) {
  Params params = simulation.world().params;
  std::uint64_t longest = Renderer::trail_steps(params);
  for (const Event& event : simulation.scene().events) {
    for (const Change& change : event.changes) {
      if (change.key == "view.trail") params.set(change.key, change.value);
    }
    longest = std::max(longest, Renderer::trail_steps(params));
  }
  return longest;
}

void Photographer::watch(Simulation& simulation, std::uint64_t shot_step) {
  const std::uint64_t step = simulation.world().step;
  if (step < shot_step && step + run_up(simulation) > shot_step) take(simulation);
}

Image Photographer::picture(Simulation& simulation) {
  take(simulation);
  return renderer_.capture(camera_.value(), options_.transparent);
}

void Photographer::take(Simulation& simulation) {
  const auto frame = simulation.frame();
  frame->params.set(options_.view);
  const Camera best = Camera::of(*frame, options_.size);
  const bool glides = options_.steady || Renderer::trail_steps(frame->params) > 0;
  if (!camera_ || !glides || camera_->flipped != best.flipped) camera_ = best;
  const std::uint64_t steps =
      frame->step - std::min(frame->step, std::exchange(last_step_, frame->step));
  fit_.ease(*camera_, best, static_cast<float>(steps) / 60);
  renderer_.take(frame, *camera_);
}

}  // namespace motes

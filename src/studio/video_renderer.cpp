#include "studio/video_renderer.hpp"

namespace motes {

VideoRenderer::VideoRenderer(const VideoPlan& plan, std::uint64_t first_step, GiveUp give_up,
                             std::vector<Change> view)
    : renderer_({.size = plan.size,
                 .transparent = plan.transparent,
                 .steady = true,
                 .view = std::move(view)}),
      writer_(VideoWriter::open(plan, std::move(give_up))),
      every_(plan.every),
      next_frame_step_(first_step + plan.every) {}

void VideoRenderer::after_step(Simulation& simulation) {
  if (simulation.world().step < next_frame_step_)
    return renderer_.after_step(simulation, next_frame_step_);
  writer_->add(renderer_.picture(simulation));
  next_frame_step_ += every_;
  empty_ = false;
}

void VideoRenderer::finish(Simulation& simulation) {
  if (empty_) writer_->add(renderer_.picture(simulation));
  writer_->finish();
}

bool run_until(History& history, std::uint64_t last, const std::function<void(Simulation&)>& watch,
               const KeepGoing& keep_going) {
  const std::uint64_t first = history.world().step;
  for (std::uint64_t step = first; step < last; ++step) {
    if (!keep_going(static_cast<double>(step - first) / static_cast<double>(last - first)))
      return false;
    history.step();
    watch(history.simulation());
  }
  return true;
}

std::optional<Image> picture_at(History& history, std::uint64_t step,
                                OffscreenRenderer::Options options, const KeepGoing& keep_going) {
  OffscreenRenderer renderer(std::move(options));
  const auto watch = [&](Simulation& simulation) { renderer.after_step(simulation, step); };
  if (!run_until(history, step, watch, keep_going)) return std::nullopt;
  return renderer.picture(history.simulation());
}

}  // namespace motes

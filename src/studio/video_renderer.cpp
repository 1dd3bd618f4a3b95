#include "studio/video_renderer.hpp"

namespace motes {
namespace {

/// With fewer, a blurred particle looks like a row of dots.
constexpr std::uint64_t min_blur_samples = 4;

std::uint64_t blur_samples_per_step(const VideoPlan& plan) {
  return plan.motion_blur ? (min_blur_samples + plan.every - 1) / plan.every : 1;
}

}  // namespace

VideoRenderer::VideoRenderer(const VideoPlan& plan, std::uint64_t first_step, GiveUp give_up,
                             std::vector<Change> view)
    : renderer_({.size = plan.size,
                 .transparent = plan.transparent,
                 .steady = true,
                 .view = std::move(view)}),
      writer_(VideoWriter::open(plan, std::move(give_up))),
      blurs_(plan.motion_blur),
      parts_per_step_(plan.slow * blur_samples_per_step(plan)),
      parts_per_frame_(plan.every * blur_samples_per_step(plan)),
      parts_per_second_(static_cast<double>(parts_per_step_) * plan.steps_per_second),
      next_frame_part_(first_step * parts_per_step_ + parts_per_frame_),
      divider_(parts_per_step_) {}

void VideoRenderer::after_step(Simulation& simulation) {
  const std::uint64_t step = simulation.world().step;
  if (parts_per_step_ == 1 && !blurs_) {
    if (step < next_frame_part_) return renderer_.after_step(simulation, next_frame_part_);
    return write(renderer_.picture(simulation));
  }
  const std::uint64_t first_shown = (next_frame_part_ - parts_per_frame_) / parts_per_step_;
  if (step < first_shown && step + OffscreenRenderer::trail_steps(simulation) < first_shown) return;
  divider_.divide(simulation, [this](const std::shared_ptr<Frame>& part) { take_part(part); });
}

void VideoRenderer::take_part(const std::shared_ptr<Frame>& part) {
  const bool ends_frame = part->step >= next_frame_part_;
  if (blurs_ && part->step + parts_per_frame_ > next_frame_part_) {
    mixer_.add(renderer_.picture(part));
    if (ends_frame) write(mixer_.take_mean());
  } else if (ends_frame) {
    write(renderer_.picture(part));
  } else {
    renderer_.draw(part);
  }
}

void VideoRenderer::write(const Image& image) {
  writer_->add(image, static_cast<double>(next_frame_part_) / parts_per_second_);
  next_frame_part_ += parts_per_frame_;
  empty_ = false;
}

void VideoRenderer::finish(Simulation& simulation) {
  if (empty_) write(renderer_.picture(simulation));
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

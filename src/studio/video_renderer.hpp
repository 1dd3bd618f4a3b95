#pragma once

#include <functional>

#include "io/image_mixer.hpp"
#include "io/video.hpp"
#include "play/history.hpp"
#include "studio/frame_divider.hpp"
#include "studio/offscreen_renderer.hpp"

namespace motes {

/// Writes a run as a video, with one frame per `VideoPlan::every` steps. It needs a current OpenGL
/// context.
class VideoRenderer {
 public:
  /// The first frame comes `plan.every` steps after `first_step`.
  VideoRenderer(const VideoPlan& plan, std::uint64_t first_step, GiveUp give_up,
                std::vector<Change> view = {});

  /// To be called after each step.
  void after_step(Simulation& simulation);
  /// A run that was too short for a frame gets one of its last step.
  void finish(Simulation& simulation);

 private:
  void take_part(const std::shared_ptr<Frame>& part);
  void write(const Image& image);

  OffscreenRenderer renderer_;
  std::unique_ptr<VideoWriter> writer_;
  bool blurs_;
  std::uint64_t parts_per_step_;  ///< 1, unless frames show moments between the steps.
  std::uint64_t parts_per_frame_;
  double parts_per_second_;
  std::uint64_t next_frame_part_;  ///< Counted from step 0.
  FrameDivider divider_;
  ImageMixer mixer_;
  bool empty_ = true;
};

/// Is told the fraction of the work that is done, and returns whether to go on.
using KeepGoing = std::function<bool(double share)>;

/// Steps to `last`, calling `watch` after each step. Returns false if it was told to stop.
bool run_until(History& history, std::uint64_t last, const std::function<void(Simulation&)>& watch,
               const KeepGoing& keep_going);

/// Runs on to a step and takes a picture there. Empty if it was told to stop.
std::optional<Image> picture_at(History& history, std::uint64_t step,
                                OffscreenRenderer::Options options, const KeepGoing& keep_going);

}  // namespace motes

#pragma once

#include <functional>

#include "io/video.hpp"
#include "play/history.hpp"
#include "studio/photographer.hpp"

namespace motes {

/// Writes a frame after every so many steps of a run. It needs a current OpenGL context.
class Film {
 public:
  /// The first frame comes `plan.every` steps after `first_step`.
  Film(const VideoPlan& plan, std::uint64_t first_step, GiveUp give_up,
       std::vector<Change> view = {});

  /// To be called after each step.
  void watch(Simulation& simulation);
  /// A run too short for a frame gets one of its end.
  void finish(Simulation& simulation);

 private:
  Photographer photographer_;
  std::unique_ptr<VideoWriter> writer_;
  std::uint64_t every_;
  std::uint64_t next_shot_;
  bool empty_ = true;
};

/// Takes the share that is done, and says whether to go on.
using KeepGoing = std::function<bool(double share)>;

/// Steps to `last`, calling `watch` after each step. Returns false if it was told to stop.
bool run_until(History& history, std::uint64_t last, const std::function<void(Simulation&)>& watch,
               const KeepGoing& keep_going);

/// Runs on to a step and takes a picture there. Empty if it was told to stop.
std::optional<Image> picture_at(History& history, std::uint64_t step, Photographer::Options options,
                                const KeepGoing& keep_going);

}  // namespace motes

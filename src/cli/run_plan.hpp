#pragma once

#include "cli/arguments.hpp"
#include "io/video.hpp"

namespace motes {

/// The options of `run` and of the window, as typed.
struct RunArguments {
  SceneArguments scene;
  std::optional<std::string> particles, steps;
  bool replay = false;
  EngineArguments engine;
  std::optional<std::string> csv, metrics, trajectory, every, png, size, video, fps, save;
  bool transparent = false;
  bool no_snapshot = false;
  std::optional<std::string> output_dir, ui_scale;
  bool paused = false;
};

/// The same, understood and checked, output paths included.
struct RunPlan {
  /// Throws InputError, naming the option.
  explicit RunPlan(const RunArguments& arguments);

  Document document;
  /// With `--replay`, where the recording should arrive.
  std::shared_ptr<const Moment> recorded_end;
  EngineOptions engine;
  std::optional<std::uint64_t> steps;
  std::uint64_t every = 1;
  std::optional<Size> size;
  std::optional<Path> csv, metrics, trajectory, png, save, output_dir;
  std::optional<VideoPlan> video;
  bool transparent;
  bool with_snapshot;
  std::optional<float> ui_scale;
};

}  // namespace motes

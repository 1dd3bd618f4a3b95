#pragma once

#include "cli/arguments.hpp"
#include "cli/distribution_files.hpp"
#include "io/video.hpp"

namespace motes {

/// The options of `run` and of the window, as typed.
struct RunArguments {
  SceneArguments scene;
  std::optional<std::string> particles, steps;
  EngineArguments engine;
  std::optional<std::string> csv, metrics, trajectory, every, png, size, video, fps, save;
  DistributionArguments distributions;
  std::optional<std::string> output_dir, ui_scale;
  std::optional<std::string> audio, sensitivity, loop, slow_motion;
  std::optional<std::string> osc, display, speed, show_seconds;
  std::optional<std::vector<std::string>> show;
  bool replay = false;
  bool transparent = false;
  bool no_snapshot = false;
  bool paused = false;
  bool motion_blur = false;
  bool fixed_camera = false;
  bool microphone = false;
  bool full_screen = false;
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
  DistributionPlan distributions;
  bool transparent;
  bool with_snapshot;
  std::optional<float> ui_scale;
  std::optional<Path> audio;
  std::optional<double> sensitivity;
};

}  // namespace motes

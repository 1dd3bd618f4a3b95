#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/image.hpp"
#include "core/scene.hpp"
#include "io/files.hpp"
#include "play/engine_options.hpp"

namespace motes {

struct EngineArguments {
  std::optional<std::string> backend, neighbors, threads, simd;
};

/// Throws InputError, naming the option.
EngineOptions engine_from(const EngineArguments& arguments);

/// The options of `run` and of the window, as typed.
struct RunArguments {
  std::string scene;
  std::vector<std::string> settings;
  std::optional<std::string> seed, particles, steps;
  EngineArguments engine;
  std::optional<std::string> csv, metrics, trajectory, every, png, size, save;
  std::optional<std::string> output_dir, ui_scale;
  bool paused = false;
};

/// The same, understood and checked, output paths included: nothing typed can fail after this.
struct RunPlan {
  /// Throws InputError, naming the option.
  explicit RunPlan(const RunArguments& arguments);

  Scene scene;
  EngineOptions engine;
  std::optional<std::uint64_t> steps;
  std::uint64_t every = 1;
  std::optional<Size> size;
  std::optional<Path> csv, metrics, trajectory, png, save, output_dir;
  std::optional<float> ui_scale;
};

}  // namespace motes

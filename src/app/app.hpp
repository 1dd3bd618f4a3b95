#pragma once

#include <functional>
#include <optional>

#include "gpu/context.hpp"
#include "io/files.hpp"
#include "play/simulation.hpp"

namespace motes {

struct WindowOptions {
  Scene scene;
  EngineOptions engine{};
  std::optional<Size> size{};
  std::optional<std::uint64_t> steps{};  ///< After which the window closes.
  std::optional<float> ui_scale{};
  bool paused = false;
  Path output_folder{};
  bool wants_picture = false;

  /// Called on the simulation's thread: at the start and after each step, and once on closing.
  std::function<void(Simulation&)> record{};
  std::function<void(Simulation&, const std::function<Image()>& picture, double fps)> finish{};
};

/// Returns when the window has closed.
void run_window(const Video& video, const WindowOptions& options);

}  // namespace motes

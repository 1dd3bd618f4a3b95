#pragma once

#include <functional>
#include <optional>

#include "gpu/context.hpp"
#include "io/video.hpp"
#include "play/history.hpp"

namespace motes {

struct WindowOptions {
  /// The functions throw what went wrong, when their turn comes among the outputs.
  struct Ending {
    std::function<Image()> picture;
    std::function<void()> video;
    std::vector<std::string> problems;  ///< That came too late for a notice.
    double fps;
    bool was_closed = false;  ///< By the user, and not after the steps that were asked for.
  };

  Document document;
  bool offers_last_scene = false;
  EngineOptions engine{};
  std::optional<Size> size{};
  std::optional<std::uint64_t> steps{};  ///< After which the window closes.
  std::optional<float> ui_scale{};
  bool paused = false;
  Path output_folder{};
  bool wants_picture = false;
  bool transparent = false;
  std::optional<VideoPlan> video{};  ///< Recorded from the start; without a size, at the window's.

  /// Called on the simulation's thread: at the start and after each step, and once on closing.
  std::function<void(History&)> record{};
  std::function<void(History&, const Ending&)> finish{};
};

/// Returns when the window has closed.
void run_window(const SdlVideo& video, const WindowOptions& options);

}  // namespace motes

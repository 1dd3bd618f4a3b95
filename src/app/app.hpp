#pragma once

#include <functional>
#include <optional>

#include "app/live/live_options.hpp"
#include "app/session/settings.hpp"
#include "io/video.hpp"
#include "play/history.hpp"
#include "window/gl_context.hpp"

namespace motes {

struct WindowOptions {
  /// Per second, over the life of the window.
  struct Rates {
    double frames = 0;
    double steps = 0;
  };

  /// What the window hands over on closing. Its functions throw if their output failed, so that the
  /// failure is reported along with those of the other outputs.
  struct Ending {
    std::function<Image()> picture;
    std::function<void()> video;
    std::vector<std::string> problems;  ///< Those that came too late to be shown in the window.
    Rates rates;
    bool was_closed = false;  ///< By the user, and not after the steps that were asked for.
  };

  Document document;
  bool offers_last_scene = false;
  EngineOptions engine{};
  std::optional<std::string> gpu{};  ///< As `choose_gpu` takes it. It overrides the setting.
  std::optional<Size> size{};
  std::optional<std::uint64_t> steps{};  ///< The window closes after this many.
  std::optional<float> ui_scale{};
  bool paused = false;
  Path output_folder{};
  bool wants_picture = false;
  bool transparent = false;
  std::optional<VideoPlan> video{};  ///< Recorded from the start; without a size, at the window's.
  LiveOptions live{};

  /// Called on the simulation's thread: at the start and after each step, and once on closing.
  std::function<void(History&)> record{};
  std::function<void(History&, const Ending&)> finish{};
};

/// Chooses the GPU that is named, or else that of the settings. Returns its name, if there is one.
std::string ask_for_gpu(const std::optional<std::string>& named, const Settings& settings);

/// Returns when the window has closed.
void run_window(const SdlVideo& video, const WindowOptions& options);

}  // namespace motes

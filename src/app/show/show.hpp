#pragma once

#include "app/app.hpp"

namespace motes {

struct ShowOptions {
  std::vector<std::string> scenes;  ///< As `Playlist` takes them.
  double seconds_per_scene = 60;    ///< As `Stage::seconds` counts them.
  EngineOptions engine{};
  std::optional<std::string> gpu{};
  std::optional<Size> size{};  ///< With one, it runs in a window and not on a whole screen.
  std::optional<std::uint64_t> steps{};  ///< It ends after so many, or soon after.
  LiveOptions live{};
  /// Nobody reads the screen, so problems go here, each once.
  std::function<void(const std::string&)> report{};
};

/// What a show has done.
struct ShowTally {
  std::uint64_t scenes = 0;
  std::uint64_t restarts = 0;
  std::uint64_t failures = 0;
  std::uint64_t steps = 0;
};

/// Shows scenes one after another, unattended, until Esc or a signal ends it. Throws InputError if
/// none of them can be opened.
ShowTally run_show(const SdlVideo& video, const ShowOptions& options);

}  // namespace motes

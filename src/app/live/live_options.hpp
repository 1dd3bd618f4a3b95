#pragma once

#include "io/files.hpp"
#include "live/osc.hpp"

namespace motes {

/// What the command line sets up for playing live, in the window or in a show.
struct LiveOptions {
  std::optional<Path> audio{};
  bool microphone = false;
  std::optional<double> sensitivity{};  ///< It overrides the setting.
  std::optional<OscAddress> osc{};
  bool full_screen = false;
  std::optional<int> display{};  ///< Counted from 1.
  double speed = 1;              ///< A multiple of the model's own rate; it may be infinite.
};

}  // namespace motes

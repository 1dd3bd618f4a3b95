#pragma once

#include <cmath>

#include "app/ui/widgets.hpp"
#include "core/automation.hpp"

namespace motes {

/// Steps along a stretch of the window.
struct TimeAxis {
  float left = 0;
  float width = 1;
  double first = 0;  ///< The step at the left end.
  double span = 1;   ///< How many steps the width holds.

  float x_of(std::uint64_t step) const {
    return left + width * static_cast<float>((static_cast<double>(step) - first) / span);
  }
  std::uint64_t step_at(float x) const {
    return static_cast<std::uint64_t>(std::max(0.0, std::round(first + span * (x - left) / width)));
  }
};

/// Draws the loudness of what is heard, mirrored about the middle between `top` and `bottom`.
void draw_heard(const StepSeries<SoundLevels>& heard, const TimeAxis& axis, float top, float bottom,
                ImU32 tint);

}  // namespace motes

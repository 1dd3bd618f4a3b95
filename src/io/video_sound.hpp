#pragma once

#include "io/video.hpp"

namespace motes {

/// Writes `target`: the video `silent` with the plan's sound. `times` has the scene's time at each
/// frame, and each gets the sound of just that time, so the two cannot drift apart, and stay
/// together across a seek or a restart. Throws what Ffmpeg throws.
void add_sound(const VideoPlan& plan, std::span<const double> times, const Path& silent,
               const Path& target, GiveUp give_up);

}  // namespace motes

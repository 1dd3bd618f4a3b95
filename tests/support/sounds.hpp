#pragma once

#include <functional>
#include <string>

#include "core/sound.hpp"

/// Sounds that the tests synthesize.
namespace motes::test {

/// The sample at a time in seconds, from -1 to 1.
using Wave = std::function<double(double seconds)>;

Wave tone(double hertz, double amplitude = 0.5);
/// A burst of 10 ms at `first`, and then every `interval` seconds.
Wave clicks(double first, double interval);

Sound sound_of(const Wave& wave, double seconds);
/// A mono WAV file of 16-bit samples.
std::string wav_of(const Wave& wave, double seconds, int rate = 44'100);

/// The times at which a sound gets loud after at least a tenth of a second of quiet.
std::vector<double> onsets_in(const Sound& sound);

}  // namespace motes::test

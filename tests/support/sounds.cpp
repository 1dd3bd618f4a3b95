#include "support/sounds.hpp"

#include <cmath>
#include <numbers>

namespace motes::test {
namespace {

std::int16_t sample_of(const Wave& wave, int frame, int rate) {
  return static_cast<std::int16_t>(std::lround(32767 * wave(static_cast<double>(frame) / rate)));
}

void append_little_endian(std::string& bytes, int number, int size) {
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
}

}  // namespace

Wave tone(double hertz, double amplitude) {
  return
      [=](double seconds) { return amplitude * std::sin(2 * std::numbers::pi * hertz * seconds); };
}

Wave clicks(double first, double interval) {
  return [=, burst = tone(2000, 0.8)](double seconds) {
    return seconds >= first && std::fmod(seconds - first, interval) < 0.01 ? burst(seconds) : 0;
  };
}

Sound sound_of(const Wave& wave, double seconds) {
  Sound sound;
  for (int frame = 0; frame < seconds * Sound::rate; ++frame) {
    const std::int16_t sample = sample_of(wave, frame, Sound::rate);
    sound.samples.push_back(sample);
    sound.samples.push_back(sample);
  }
  return sound;
}

std::string wav_of(const Wave& wave, double seconds, int rate) {
  const auto frames = static_cast<int>(seconds * rate);
  std::string bytes = "RIFF";
  append_little_endian(bytes, 36 + 2 * frames, 4);
  bytes += "WAVEfmt ";
  for (const auto& [number, size] :
       {std::pair{16, 4}, {1, 2}, {1, 2}, {rate, 4}, {2 * rate, 4}, {2, 2}, {16, 2}})
    append_little_endian(bytes, number, size);
  bytes += "data";
  append_little_endian(bytes, 2 * frames, 4);
  for (int frame = 0; frame < frames; ++frame)
    append_little_endian(bytes, sample_of(wave, frame, rate), 2);
  return bytes;
}

std::vector<double> onsets_in(const Sound& sound) {
  std::vector<double> onsets;
  std::size_t quiet_frames = Sound::rate;
  for (std::size_t frame = 0; frame < sound.frames(); ++frame, ++quiet_frames) {
    if (std::abs(sound.samples[2 * frame]) < 8000) continue;
    if (quiet_frames > Sound::rate / 10) onsets.push_back(static_cast<double>(frame) / Sound::rate);
    quiet_frames = 0;
  }
  return onsets;
}

}  // namespace motes::test

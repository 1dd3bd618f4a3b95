#include "io/video_sound.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace motes {
namespace {

/// Makes the sound so many times as fast at the same pitch, and pads it with silence.
std::string tempo_filters(double tempo) {
  std::string filters;
  // One such filter goes no further than these.
  while (std::abs(tempo - 1) > 1e-9) {
    const double part = std::clamp(tempo, 0.5, 2.0);
    filters += fmt::format("atempo={},", part);
    tempo /= part;
  }
  return filters + "apad";
}

std::int64_t sound_frame_at(double seconds) { return std::llround(seconds * Sound::rate); }

}  // namespace

void add_sound(const VideoPlan& plan, std::span<const double> times, const Path& silent,
               const Path& target, GiveUp give_up) {
  const bool is_mp4 = ending_of(plan.path) == ".mp4";
  const double duration = plan.scene_seconds_per_frame();
  std::vector<std::string> arguments{
      "-xerror",
      "-i",
      Ffmpeg::file(silent),
      "-f",
      "s16le",
      "-ar",
      std::to_string(Sound::rate),
      "-ac",
      std::to_string(Sound::channels),
      "-i",
      "pipe:0",
      "-c:v",
      "copy",
      "-af",
      fmt::format("{}=whole_dur={:.6f}", tempo_filters(duration * plan.fps),
                  static_cast<double>(times.size()) / plan.fps),
      "-c:a",
      is_mp4 ? "aac" : "libopus",
      "-b:a",
      "192k",
      "-f",
      is_mp4 ? "mp4" : "webm"};
  if (is_mp4) arguments.insert(arguments.end(), {"-movflags", "+faststart"});
  arguments.push_back(Ffmpeg::file(target));
  Ffmpeg ffmpeg(arguments, std::move(give_up));

  // The end of a loop fades into the sound that comes just before its start.
  const auto after_frames = [&](std::size_t frames) {
    return sound_frame_at(static_cast<double>(frames) * duration);
  };
  const std::int64_t end = after_frames(times.size());
  const std::int64_t fade = after_frames(std::min<std::size_t>(plan.loop, times.size()));
  std::vector<std::int16_t> samples;
  std::int64_t source = 0;
  for (std::size_t frame = 0; frame < times.size(); ++frame) {
    if (frame == 0 || std::abs(sound_frame_at(times[frame]) - source) > 2)
      source = sound_frame_at(times[frame]);
    samples.clear();
    for (std::int64_t at = after_frames(frame); at < after_frames(frame + 1); ++at, ++source) {
      for (std::size_t channel = 0; channel < Sound::channels; ++channel) {
        double sample = plan.sound->at(source, channel);
        if (at >= end - fade) {
          const double angle =
              std::numbers::pi / 2 * static_cast<double>(end - at) / static_cast<double>(fade);
          sample = sample * std::sin(angle) +
                   plan.sound->at(sound_frame_at(times[0]) - (end - at), channel) * std::cos(angle);
        }
        samples.push_back(static_cast<std::int16_t>(std::clamp(sample, -32768.0, 32767.0)));
      }
    }
    ffmpeg.write({reinterpret_cast<const std::uint8_t*>(samples.data()), 2 * samples.size()});
  }
  ffmpeg.wait();
}

}  // namespace motes

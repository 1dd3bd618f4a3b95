#include "live/sound_analysis.hpp"

#include <algorithm>
#include <cmath>
#include <kissfft.hh>
#include <numbers>

namespace motes {
namespace {

constexpr std::size_t hop_frames = Sound::rate / Soundtrack::levels_per_second;
constexpr std::size_t bin_count = SpectrumMeter::window_frames / 2;
constexpr float hertz_per_bin = float{Sound::rate} / SpectrumMeter::window_frames;
constexpr float mid_from_hertz = 250;
constexpr float treble_from_hertz = 4000;

/// Below this (-46 dB), a sound is taken for the noise of a quiet room, and is not scaled up.
constexpr float min_peak = 0.005f;
/// A band is not scaled up to more than this many times the whole, or it would hear the leakage
/// from its neighbors.
constexpr float max_band_gain = 12;
constexpr float release_seconds = 0.12f;
constexpr float live_peak_seconds = 20;

/// A beat is an onset that is strong beside the recent ones, and beside the sound that it is in.
constexpr float beat_share_of_onsets = 0.5f;
constexpr float beat_share_of_sound = 0.1f;
constexpr float envelope_seconds = 0.25f;
constexpr float onset_peak_seconds = 2;
constexpr std::uint64_t min_hops_between_beats = Soundtrack::levels_per_second / 5;

/// What is left after one measurement of something that decays with this time constant.
float decay_over_hop(float seconds) {
  return std::exp(-1 / (seconds * Soundtrack::levels_per_second));
}

}  // namespace

struct SpectrumMeter::Transform {
  kissfft<float> fft{bin_count, false};
  std::array<float, window_frames> taper{};
  /// The recent peaks of each bin's magnitude. Only what rises above them is new, and so the
  /// throbbing of a chord's close notes is not.
  std::array<float, bin_count> envelope{};
};

SpectrumMeter::SpectrumMeter()
    : transform_(std::make_unique<Transform>()), window_(window_frames / 2) {
  // Blackman's window leaks little into other bands. With this factor, the squared magnitudes add
  // up to the sound's mean square.
  constexpr double mean_square_of_window = 0.3046;
  const double scale = std::sqrt(2 / mean_square_of_window) / window_frames;
  for (std::size_t i = 0; i < window_frames; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / window_frames;
    transform_->taper.at(i) =
        static_cast<float>(scale * (0.42 - 0.5 * std::cos(angle) + 0.08 * std::cos(2 * angle)));
  }
}

SpectrumMeter::~SpectrumMeter() = default;

void SpectrumMeter::add(std::span<const std::int16_t> samples, std::vector<Loudness>& measured) {
  for (std::size_t i = 0; i + 1 < samples.size(); i += Sound::channels) {
    window_.push_back(static_cast<float>(samples[i] + samples[i + 1]) / 65536);
    if (window_.size() < window_frames) continue;
    measured.push_back(measure());
    window_.erase(window_.begin(), window_.begin() + hop_frames);
  }
}

Loudness SpectrumMeter::measure() {
  std::array<float, window_frames> tapered{};
  std::ranges::transform(window_, transform_->taper, tapered.begin(), std::multiplies());
  std::array<std::complex<float>, bin_count> spectrum{};
  transform_->fft.transform_real(tapered.data(), spectrum.data());

  auto& envelope = transform_->envelope;
  const float decay = decay_over_hop(envelope_seconds);
  Loudness squares;
  // The first bin is an offset, which a cheap input may have and nobody hears.
  for (std::size_t bin = 1; bin < bin_count; ++bin) {
    const float hertz = static_cast<float>(bin) * hertz_per_bin;
    const float power = std::norm(spectrum[bin]);
    const float magnitude = std::sqrt(power);
    const float rise = std::max(0.0f, magnitude - envelope[bin]);
    envelope[bin] = decay * std::max(envelope[bin], magnitude);
    squares.bands[0] += power;
    squares.bands[hertz < mid_from_hertz ? 1 : hertz < treble_from_hertz ? 2 : 3] += power;
    squares.onset += rise * rise;
  }
  for (float& band : squares.bands) band = std::sqrt(band);
  return {squares.bands, std::sqrt(squares.onset)};
}

LevelFollower::LevelFollower(std::span<const Loudness> whole) : forgets_(false) {
  for (const Loudness& moment : whole) {
    std::ranges::transform(peaks_, moment.bands, peaks_.begin(),
                           [](float a, float b) { return std::max(a, b); });
  }
}

SoundLevels LevelFollower::next(const Loudness& loudness, double sensitivity) {
  const auto gain = static_cast<float>(sensitivity);
  for (float& level : levels_) level *= decay_over_hop(release_seconds);
  for (std::size_t band = 0; band < peaks_.size(); ++band) {
    if (forgets_) peaks_[band] *= decay_over_hop(live_peak_seconds);
    peaks_[band] = std::max(peaks_[band], loudness.bands[band]);
    const float full = std::max({peaks_[band], peaks_[0] / max_band_gain, min_peak});
    levels_[band] = std::max(levels_[band], std::min(1.0f, gain * loudness.bands[band] / full));
  }
  if (is_beat(loudness, gain)) levels_.back() = 1;
  SoundLevels levels{};
  std::ranges::transform(levels_, levels.begin(), [](float level) {
    return static_cast<std::uint8_t>(std::lround(level * full_sound_level));
  });
  return levels;
}

bool LevelFollower::is_beat(const Loudness& loudness, float sensitivity) {
  onset_peak_ = std::max(onset_peak_ * decay_over_hop(onset_peak_seconds), loudness.onset);
  const float threshold =
      std::max({beat_share_of_onsets * onset_peak_ / std::sqrt(std::max(sensitivity, 0.3f)),
                beat_share_of_sound * loudness.bands[0], min_peak / 4 / sensitivity});
  // An onset grows while it enters the window, and is at its time when it has stopped growing.
  const bool has_peaked = last_onset_ > threshold && loudness.onset <= last_onset_;
  last_onset_ = loudness.onset;
  if (++since_beat_ < min_hops_between_beats || !has_peaked) return false;
  since_beat_ = 0;
  return true;
}

MeasuredSound::MeasuredSound(Sound decoded) : sound(std::make_shared<Sound>(std::move(decoded))) {
  SpectrumMeter meter;
  meter.add(sound->samples, loudness);
  meter.add(std::vector<std::int16_t>(SpectrumMeter::window_frames), loudness);
}

std::shared_ptr<const Soundtrack> MeasuredSound::soundtrack(double sensitivity) const {
  const auto heard = std::make_shared<Soundtrack>();
  LevelFollower follower(loudness);
  for (const Loudness& moment : loudness)
    heard->levels.push_back(follower.next(moment, sensitivity));
  return heard;
}

}  // namespace motes

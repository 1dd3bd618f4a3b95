#include "app/live/ready_formulas.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/text.hpp"

namespace motes {
namespace {

/// How far a wave swings to each side, and how far the loudest sound pushes, as shares of a slider.
constexpr double wave_share = 0.2;
constexpr double sound_share = 0.4;
/// The same for a color, along the way from black to white.
constexpr double color_share = 0.1;

/// The formula that moves the slider from its base by `share` times `signal`.
std::string moved_by(const std::optional<PathSlider>& slider, double share,
                     const std::string& signal) {
  const auto tidy = [](double number) { return shortest(rounded(number, 2)); };
  if (!slider) return fmt::format("base + {} * {}", tidy(color_share), signal);
  const Range range = slider->scale.range;
  if (slider->scale.logarithmic && range.min > 0)
    return fmt::format("base * {} ^ {}", tidy(std::pow(range.max / range.min, share / 2)), signal);
  return fmt::format("base {} {} * {}", share < 0 ? '-' : '+',
                     tidy(std::abs(share) * (range.max - range.min)), signal);
}

}  // namespace

std::vector<ReadyFormula> ready_formulas(const std::optional<PathSlider>& slider, double base,
                                         std::optional<int> controller) {
  const double place = slider ? slider->scale.place_of(base) : 0.5;
  // At an end of its slider, a value can only go one way.
  const double inward = place > 1 - sound_share ? -1 : 1;
  const bool has_room = place >= wave_share && place <= 1 - wave_share;
  const auto swing = [&](const std::string& wave) {
    return moved_by(slider, inward * wave_share, has_room ? wave : "(1 + " + wave + ")");
  };
  std::vector<ReadyFormula> formulas{
      {"A slow wave", swing("sin(tau * seconds / 8)")},
      {"A drift", swing("(0.6 * sin(seconds / 2.3) + 0.4 * sin(seconds / 0.9))")}};
  for (const auto& [title, name] : {std::pair{"Follow the bass", "bass"},
                                    {"Follow the mid", "mid"},
                                    {"Follow the treble", "treble"},
                                    {"Follow the loudness", "level"},
                                    {"Pulse on the beat", "beat"}})
    formulas.push_back({title, moved_by(slider, inward * sound_share, name), true});
  if (slider && controller) {
    formulas.push_back({fmt::format("Follow controller {}", *controller),
                        fmt::format("mix({}, {}, midi({}))", shortest(slider->value_at(0)),
                                    shortest(slider->value_at(1)), *controller)});
  }
  return formulas;
}

}  // namespace motes

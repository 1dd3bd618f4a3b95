#include "lab/axis_scale.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace motes {
namespace {

/// Keeps the differences between values finite.
constexpr double largest_plotted = 1e300;
constexpr double smallest_plotted_span = 1e-300;
/// So that a tick at the very end is not lost to rounding.
constexpr double tick_slack = 1e-9;
/// Data that pass a tick by this share of a step, which is less than a pixel, add no further tick.
constexpr double hidden_overshoot = 0.005;

/// The smallest of 1, 2 and 5 times a power of ten that is no less than `least`.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least * (1 - tick_slack)) return factor * power;
  }
  return 10 * power;
}

AxisScale::Tick tick_at(double value) {
  value = rounded(value, 12) + 0.0;
  const bool is_large_whole = std::abs(value) >= 1000 && value == std::floor(value);
  return {value, is_large_whole && std::abs(value) < 1e9 ? rough_number(value)
                                                         : fmt::format("{:.9g}", value)};
}

}  // namespace

AxisScale::AxisScale(const Figure::Axis& axis, Range data, int tick_count, Ends ends)
    : range_{std::clamp(data.min, -largest_plotted, largest_plotted),
             std::clamp(data.max, -largest_plotted, largest_plotted)},
      logarithmic_(axis.logarithmic && data.min > 0 && data.max > data.min) {
  tick_count = std::max(tick_count, 2);
  if (!axis.categories.empty()) {
    logarithmic_ = false;
    range_ = {-0.5, static_cast<double>(axis.categories.size()) - 0.5};
    for (const std::string& name : axis.categories)
      ticks_.push_back({static_cast<double>(ticks_.size()), name});
    return;
  }
  const double size = std::max(std::abs(range_.min), std::abs(range_.max));
  if (range_.max - range_.min <= std::max(smallest_plotted_span, 1e-8 * size)) {
    logarithmic_ = false;
    range_ = size > smallest_plotted_span ? Range{range_.min - size / 2, range_.max + size / 2}
                                          : Range{0, 1};
  }
  if (logarithmic_) choose_logarithmic_ticks(tick_count);
  if (ticks_.size() < 2) choose_linear_ticks(tick_count, axis.whole, ends);
}

void AxisScale::choose_linear_ticks(int tick_count, bool whole, Ends ends) {
  const double step = std::max(round_step((range_.max - range_.min) / tick_count), whole ? 1.0 : 0);
  if (ends == Ends::at_ticks && !logarithmic_) {
    range_ = {step * std::floor(range_.min / step + hidden_overshoot),
              step * std::ceil(range_.max / step - hidden_overshoot)};
  }
  ticks_.clear();
  const auto last = static_cast<std::int64_t>(std::floor(range_.max / step + tick_slack));
  for (auto i = static_cast<std::int64_t>(std::ceil(range_.min / step - tick_slack)); i <= last;
       ++i)
    ticks_.push_back(tick_at(static_cast<double>(i) * step));
}

void AxisScale::choose_logarithmic_ticks(int tick_count) {
  const double decades = std::log10(range_.max) - std::log10(range_.min);
  const bool subdivides = 3 * decades <= tick_count;
  const int stride = static_cast<int>(std::ceil(decades / tick_count));
  const int last = static_cast<int>(std::ceil(std::log10(range_.max)));
  for (int power = static_cast<int>(std::floor(std::log10(range_.min))); power <= last;
       power += std::max(stride, 1)) {
    for (const double factor : {1, 2, 5}) {
      const double value = factor * std::pow(10, power);
      if ((factor == 1 || subdivides) && value >= range_.min * (1 - tick_slack) &&
          value <= range_.max * (1 + tick_slack))
        ticks_.push_back(tick_at(value));
    }
  }
}

void AxisScale::place(float first, float last) {
  first_ = first;
  last_ = last;
}

float AxisScale::pixel_of(double value) const {
  const double share = (spaced(std::clamp(value, range_.min, range_.max)) - spaced(range_.min)) /
                       (spaced(range_.max) - spaced(range_.min));
  return first_ + (last_ - first_) * static_cast<float>(share);
}

double AxisScale::value_at(float pixel) const {
  const double share =
      first_ == last_ ? 0 : std::clamp((pixel - first_) / (last_ - first_), 0.f, 1.f);
  const double value = std::lerp(spaced(range_.min), spaced(range_.max), share);
  return logarithmic_ ? std::exp(value) : value;
}

}  // namespace motes

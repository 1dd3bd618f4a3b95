#include "explore/slider_scale.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace motes {

SliderScale::SliderScale(const Param& param, double baseline)
    : range(param.slider), logarithmic(param.logarithmic) {
  const double size = std::abs(baseline);
  const double least = logarithmic ? range.min : range.max / 5000;
  if (size == 0 || (size >= least && size <= range.max)) return;
  const double middle = logarithmic ? std::sqrt(range.min * range.max) : range.max / 4;
  range = {std::max(param.limits.min, range.min * size / middle),
           std::min(param.limits.max, range.max * size / middle)};
}

float SliderScale::place_of(double value) const {
  if (!logarithmic) return static_cast<float>((value - range.min) / (range.max - range.min));
  return static_cast<float>(std::log(std::max(value, range.min) / range.min) /
                            std::log(range.max / range.min));
}

double SliderScale::value_at(double place) const {
  if (logarithmic) return rounded(range.min * std::pow(range.max / range.min, place), 3);
  const double grain = std::pow(10, std::floor(std::log10((range.max - range.min) / 100)));
  const double value = std::round((range.min + place * (range.max - range.min)) / grain) * grain;
  return std::clamp(rounded(value, 6), range.min, range.max);
}

}  // namespace motes

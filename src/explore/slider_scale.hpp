#pragma once

#include "motes/params.hpp"

namespace motes {

/// Maps a parameter's values to places on its slider, from 0 to 1.
struct SliderScale {
  Range range;
  bool logarithmic;

  /// A scene in other units, as `baseline` shows, gets the declared range in those units.
  SliderScale(const Param& param, double baseline);

  float place_of(double value) const;
  /// With no more digits than a pixel of the slider is worth.
  double value_at(double place) const;
};

}  // namespace motes

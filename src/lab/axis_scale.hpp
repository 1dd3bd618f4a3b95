#pragma once

#include "lab/figure.hpp"

namespace motes {

/// Maps an axis's values to pixels, and chooses round values for its ticks.
class AxisScale {
 public:
  struct Tick {
    double value;
    std::string text;
  };

  /// Whether the scale ends with the data, or goes on to the next round value.
  enum class Ends { at_data, at_ticks };

  /// Covers `data` with about `tick_count` ticks at most. Categories get one each.
  AxisScale(const Figure::Axis& axis, Range data, int tick_count, Ends ends);

  /// Sets the pixels of its lower and its upper end.
  void place(float first, float last);

  Range range() const { return range_; }
  const std::vector<Tick>& ticks() const { return ticks_; }
  /// Values beyond the ends are clamped.
  float pixel_of(double value) const;
  double value_at(float pixel) const;

 private:
  void choose_linear_ticks(int tick_count, bool whole, Ends ends);
  void choose_logarithmic_ticks(int tick_count);
  double spaced(double value) const { return logarithmic_ ? std::log(value) : value; }

  Range range_;
  bool logarithmic_;
  std::vector<Tick> ticks_;
  float first_ = 0;
  float last_ = 1;
};

}  // namespace motes

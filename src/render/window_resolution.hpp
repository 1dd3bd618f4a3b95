#pragma once

#include <cstddef>

namespace motes {

/// Chooses how coarsely a software driver draws the window's effects, so that motion stays smooth.
class WindowResolution {
 public:
  /// The share of the window's pixels along each side.
  double factor() const;
  /// Takes note of how long a picture took at the present factor.
  void record(double seconds);

 private:
  std::size_t level_ = 0;
  int slow_in_a_row_ = 0;
  int quick_in_a_row_ = 0;
};

}  // namespace motes

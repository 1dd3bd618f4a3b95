#pragma once

#include <cmath>
#include <cstddef>
#include <limits>

namespace motes {

/// The mean and the spread of numbers that come one by one. It uses Welford's method, which stays
/// accurate when the spread is small beside the mean.
class Statistics {
 public:
  void add(double value) {
    const double from_old_mean = value - mean_;
    mean_ += from_old_mean / static_cast<double>(++count_);
    squares_ += from_old_mean * (value - mean_);
  }

  std::size_t count() const { return count_; }
  /// NaN without any number.
  double mean() const { return count_ > 0 ? mean_ : undefined; }
  /// That of a sample, which divides by one less than the count. NaN for fewer than two numbers.
  double standard_deviation() const {
    return count_ > 1 ? std::sqrt(squares_ / static_cast<double>(count_ - 1)) : undefined;
  }

 private:
  static constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

  std::size_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

}  // namespace motes

#pragma once

#include <cstddef>
#include <vector>

namespace motes {

/// Finds which of several ways to do the same recurring work is quickest, by trying them in turn
/// from time to time. A trial has a few rounds, since any one timing may be disturbed.
class Tuner {
 public:
  static constexpr std::size_t rounds_per_trial = 3;
  static constexpr std::size_t runs_between_trials = 300;

  explicit Tuner(std::size_t ways) : seconds_(ways * rounds_per_trial), ways_(ways) {}

  /// The way to take next, counted from 0.
  std::size_t way() const { return run_ < seconds_.size() ? run_ % ways_ : quickest_; }
  /// How long that took.
  void record(double seconds);

 private:
  double relative_time(std::size_t way) const;

  std::vector<double> seconds_;  ///< [round][way]
  std::size_t ways_;
  std::size_t run_ = 0;  ///< Since the trial began.
  std::size_t quickest_ = 0;
};

}  // namespace motes

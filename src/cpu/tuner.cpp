#include "cpu/tuner.hpp"

#include <algorithm>
#include <array>

namespace motes {

void Tuner::record(double seconds) {
  if (run_ < seconds_.size()) seconds_[run_] = std::max(seconds, 1e-9);
  if (++run_ == seconds_.size()) {
    quickest_ = 0;
    for (std::size_t way = 1; way < ways_; ++way) {
      if (relative_time(way) < relative_time(quickest_)) quickest_ = way;
    }
  }
  if (run_ == seconds_.size() + runs_between_trials) run_ = 0;
}

/// The median over the rounds, against the first way. Only runs of one round are compared, since
/// the machine's speed and the work both drift.
double Tuner::relative_time(std::size_t way) const {
  std::array<double, rounds_per_trial> ratios{};
  for (std::size_t round = 0; round < rounds_per_trial; ++round)
    ratios.at(round) = seconds_[round * ways_ + way] / seconds_[round * ways_];
  std::ranges::sort(ratios);
  return ratios[rounds_per_trial / 2];
}

}  // namespace motes

#pragma once

#include <algorithm>
#include <chrono>

namespace motes {

/// Says when the next step is due. Steps keep a fixed rate of their own, whatever the display does;
/// if they cannot, simulated time slows and no debt builds up.
class StepClock {
 public:
  using Clock = std::chrono::steady_clock;

  Clock::time_point due() const { return due_; }

  /// The next step is due at once, and the rate counts from it.
  void restart() { due_ = Clock::time_point::min(); }

  /// A step began at `now`. An infinite rate makes the next due at once.
  void stepped(Clock::time_point now, double steps_per_second) {
    const std::chrono::duration<double> interval(1 / steps_per_second);
    if (due_ == Clock::time_point::min()) due_ = now;
    due_ = std::max(due_, now - max_debt) + std::chrono::duration_cast<Clock::duration>(interval);
  }

 private:
  /// Enough to make up for a late wake-up, and too little to be seen as a rush.
  static constexpr std::chrono::milliseconds max_debt{60};

  Clock::time_point due_ = Clock::time_point::min();
};

}  // namespace motes

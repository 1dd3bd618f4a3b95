#pragma once

#include <atomic>
#include <chrono>
#include <functional>

#include "motes/cancel.hpp"

namespace motes {

/// Lets any thread, or a signal handler, abandon the work that another thread is doing.
class Cancellation {
 public:
  using Clock = std::chrono::steady_clock;

  Cancellation() = default;
  /// It also counts as requested while `condition` holds, which any thread may ask.
  explicit Cancellation(std::function<bool()> condition) : condition_(std::move(condition)) {}

  void request() { deadline_ = Clock::time_point::min(); }
  /// Work that ends before the deadline is left alone. An earlier deadline stands.
  void request_at(Clock::time_point deadline);
  void reset() { deadline_ = Clock::time_point::max(); }
  bool requested() const;

 private:
  std::function<bool()> condition_;
  std::atomic<Clock::time_point> deadline_ = Clock::time_point::max();
};

/// While this lives, `throw_if_canceled` on this thread obeys the given cancellation, or none if it
/// is null. The cancellation goes with the thread so that no loop needs a parameter for it.
class CancellationScope {
 public:
  explicit CancellationScope(const Cancellation* cancellation);
  ~CancellationScope();
  CancellationScope(const CancellationScope&) = delete;
  CancellationScope& operator=(const CancellationScope&) = delete;

  /// That of the innermost scope on this thread, to hand on to other threads.
  static const Cancellation* current();

 private:
  const Cancellation* outer_;
};

}  // namespace motes

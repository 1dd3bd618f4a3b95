#include "core/cancellation.hpp"

#include <utility>

namespace motes {
namespace {

thread_local const Cancellation* cancellation_of_thread = nullptr;

}  // namespace

void Cancellation::request_at(Clock::time_point deadline) {
  Clock::time_point earlier = deadline_;
  while (deadline < earlier && !deadline_.compare_exchange_weak(earlier, deadline)) {
  }
}

bool Cancellation::requested() const {
  if (condition_ && condition_()) return true;
  const Clock::time_point deadline = deadline_.load(std::memory_order_relaxed);
  return deadline != Clock::time_point::max() && Clock::now() >= deadline;
}

CancellationScope::CancellationScope(const Cancellation* cancellation)
    : outer_(std::exchange(cancellation_of_thread, cancellation)) {}

CancellationScope::~CancellationScope() { cancellation_of_thread = outer_; }

const Cancellation* CancellationScope::current() { return cancellation_of_thread; }

void throw_if_canceled() {
  if (cancellation_of_thread != nullptr && cancellation_of_thread->requested()) throw Canceled();
}

}  // namespace motes

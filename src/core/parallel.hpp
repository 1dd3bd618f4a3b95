#pragma once

#include <memory>

#include "motes/parallel.hpp"

namespace motes {

/// How many threads `parallel_for` uses where this is called.
int current_threads();

/// Sets the number of threads for the work that it runs.
class ThreadPool {
 public:
  /// Zero means one for each core.
  explicit ThreadPool(int threads);
  ~ThreadPool();

  int size() const;
  void run(const std::function<void()>& work) const;

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace motes

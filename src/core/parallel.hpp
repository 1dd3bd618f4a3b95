#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace motes {

/// Calls `work(begin, end)` on pieces of 0 .. count, side by side. Pieces are about `grain` long or
/// longer, and where they are cut differs from call to call: results must not depend on it.
void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `work(i)` for each i in 0 .. count, side by side.
void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work);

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

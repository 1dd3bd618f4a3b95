#include "core/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <optional>

#include "core/cancellation.hpp"

namespace motes {

void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& work) {
  throw_if_canceled();
  if (count == 0) return;
  if (count <= grain || current_threads() == 1) return work(0, count);
  using Piece = tbb::blocked_range<std::size_t>;
  const Cancellation* cancellation = CancellationScope::current();
  tbb::parallel_for(Piece(0, count, grain), [&](const Piece& piece) {
    const CancellationScope scope(cancellation);
    throw_if_canceled();
    work(piece.begin(), piece.end());
  });
}

void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  parallel_for(count, 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      throw_if_canceled();
      work(i);
    }
  });
}

int current_threads() {
#ifdef MOTES_THREAD_SANITIZER
  return 1;  // ThreadSanitizer cannot see how the system's TBB synchronizes, and would report races
             // that are none.
#else
  return tbb::this_task_arena::max_concurrency();
#endif
}

struct ThreadPool::Arena {
  std::optional<tbb::global_control> more_threads_than_cores;
  tbb::task_arena arena;
};

ThreadPool::ThreadPool(int threads) : arena_(std::make_unique<Arena>()) {
  const int cores = tbb::info::default_concurrency();
  if (threads > cores) {
    arena_->more_threads_than_cores.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  arena_->arena.initialize(threads > 0 ? threads : cores);
}

ThreadPool::~ThreadPool() = default;

int ThreadPool::size() const { return arena_->arena.max_concurrency(); }

void ThreadPool::run(const std::function<void()>& work) const {
  // The work runs on the calling thread, with its OpenGL context, as long as only one thread at a
  // time calls this. Otherwise TBB may hand it to another, so the cancellation is passed along.
  const Cancellation* cancellation = CancellationScope::current();
  arena_->arena.execute([&] {
    const CancellationScope scope(cancellation);
    work();
  });
}

}  // namespace motes

#include "app/session/worker.hpp"

#include <utility>

namespace motes {

Worker::Worker() : thread_([this] { run(); }) {}

Worker::~Worker() {
  {
    const std::lock_guard lock(mutex_);
    quitting_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Worker::post(std::function<void()> work, Done done) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back({std::move(work), std::move(done)});
  changed_.notify_all();
}

void Worker::poll() {
  std::unique_lock lock(mutex_);
  const std::vector<Task> ended = std::exchange(ended_, {});
  lock.unlock();
  for (const Task& task : ended) task.done(task.failure);
}

void Worker::drain() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return waiting_.empty(); });
  lock.unlock();
  poll();
}

std::size_t Worker::unfinished() const {
  const std::lock_guard lock(mutex_);
  return waiting_.size();
}

void Worker::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return quitting_ || !waiting_.empty(); });
    if (waiting_.empty()) return;
    Task task = std::move(waiting_.front());
    lock.unlock();
    try {
      const auto work =
          std::exchange(task.work, nullptr);  // Its captures are freed on this thread.
      work();
    } catch (const std::bad_alloc&) {
      task.failure = "there is not enough memory";
    } catch (const std::exception& error) {
      task.failure = error.what();
    }
    lock.lock();
    waiting_.pop_front();
    if (task.done) ended_.push_back(std::move(task));
    changed_.notify_all();
    wake_window();
  }
}

}  // namespace motes

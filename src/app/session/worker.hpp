#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "platform/display.hpp"

namespace motes {

/// A thread that does slow work in order, so that the panels never wait for it.
class Worker {
 public:
  /// Called by `poll` when the work has ended, with its exception's message if it threw one.
  using Done = std::function<void(const std::optional<std::string>& failure)>;

  Worker();
  /// Finishes all work first.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  void post(std::function<void()> work, Done done = {});
  /// Calls the `done` callbacks of the work that has ended.
  void poll();
  /// Waits for all work, and polls.
  void drain();
  std::size_t unfinished() const;

 private:
  struct Task {
    std::function<void()> work;
    Done done;
    std::optional<std::string> failure{};
  };

  void run();

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> waiting_;  ///< The first is under way.
  std::vector<Task> ended_;
  bool quitting_ = false;
  std::thread thread_;
};

}  // namespace motes

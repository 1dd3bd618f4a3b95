#include "play/player_thread.hpp"

#include <utility>

namespace motes {

PlayerThread::PlayerThread(const Document& document, EngineOptions options, Player::Hooks hooks,
                           HistoryLimits limits) {
  hooks.on_request = [this] { wake(); };
  std::packaged_task<void()> start(
      [&] { player_ = std::make_unique<Player>(document, std::move(options), hooks, limits); });
  std::future<void> started = start.get_future();
  thread_ = std::thread([this, start = std::move(start), on_exit = hooks.on_exit]() mutable {
    start();
    if (player_) pump_until_quit();
    player_.reset();
    if (on_exit) on_exit();
  });
  try {
    started.get();
  } catch (...) {
    thread_.join();
    throw;
  }
}

PlayerThread::~PlayerThread() {
  player_->halt();
  {
    const std::lock_guard lock(mutex_);
    quitting_ = true;
  }
  wake();
  thread_.join();
}

void PlayerThread::flush() {
  call([](History&) {});
}

void PlayerThread::call(const Player::Job& job) {
  std::packaged_task<void()> task([&] {
    player_->flush();
    job(player_->history());
  });
  std::future<void> done = task.get_future();
  {
    const std::lock_guard lock(mutex_);
    calls_.push_back(std::move(task));
  }
  player_->interrupt();
  wake();
  done.get();
}

void PlayerThread::wake() {
  const std::lock_guard lock(mutex_);
  woken_ = true;
  changed_.notify_one();
}

void PlayerThread::pump_until_quit() {
  std::unique_lock lock(mutex_);
  while (!quitting_) {
    woken_ = false;
    auto calls = std::exchange(calls_, {});
    lock.unlock();
    for (auto& call : calls) call();
    const auto next = player_->pump(Player::Clock::now());
    lock.lock();
    if (next == Player::Clock::time_point::max()) {
      changed_.wait(lock, [this] { return woken_; });
    } else if (next > Player::Clock::now()) {
      changed_.wait_until(lock, next, [this] { return woken_; });
    }
  }
}

}  // namespace motes

#pragma once

#include <condition_variable>
#include <future>
#include <thread>

#include "play/player.hpp"

namespace motes {

/// A thread that owns a Player and pumps it. The player is made and destroyed there, where its
/// OpenGL context is current.
class PlayerThread {
 public:
  /// Throws what the player's constructor throws.
  PlayerThread(const Document& document, EngineOptions options, Player::Hooks hooks,
               HistoryLimits limits = {});
  /// Abandons whatever step is under way.
  ~PlayerThread();
  PlayerThread(const PlayerThread&) = delete;
  PlayerThread& operator=(const PlayerThread&) = delete;

  Player& player() { return *player_; }

  /// Waits until every job and seek so far is done and in the player's update.
  void flush();
  /// Flushes, then runs a job and waits for it. What it throws is thrown here.
  void call(const Player::Job& job);

 private:
  void pump_until_quit();
  void wake();

  std::mutex mutex_;
  std::condition_variable changed_;
  bool woken_ = false;
  bool quitting_ = false;
  std::deque<std::packaged_task<void()>> calls_;
  std::unique_ptr<Player> player_;
  std::thread thread_;
};

}  // namespace motes

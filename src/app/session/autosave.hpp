#pragma once

#include "app/panels/viewport.hpp"
#include "app/session/worker.hpp"
#include "platform/file_lock.hpp"

namespace motes {

/// Keeps a snapshot of the scene on disk, so that the next launch can offer it, after a crash too.
/// Windows that are open together each lock a numbered slot, and so never replace each other's.
class Autosave {
 public:
  /// What a window that has closed left in its slot.
  struct LastScene {
    int slot;
    std::filesystem::file_time_type written;
    Document document;
  };

  /// Reads the last scenes before anything replaces one. With `offer`, notices ask to continue.
  Autosave(Session& session, bool offer);

  /// Saves if the scene has changed and it is time.
  void update(const Viewport& viewport);
  /// On closing, once the player has halted.
  void finish(const Viewport& viewport);
  /// Whether it wants `update` to be called again even if nothing happens.
  bool pending() const;

  /// The newest first.
  const std::vector<LastScene>& last_scenes() const { return last_scenes_; }
  /// Opens it, and from now on saves in its slot, so that the others stay.
  void resume(const LastScene& scene);

 private:
  using Clock = std::chrono::steady_clock;

  bool claim(int slot);
  void read(int slot);
  void make_offers();
  void write(Document document);

  Session& session_;
  bool offers_;
  int slot_ = 0;
  std::optional<FileLock> lock_;
  std::vector<LastScene> last_scenes_;
  std::uint64_t saved_;  ///< The session's update count at the last save.
  Clock::time_point due_;
  bool failure_shown_ = false;
  Worker worker_;
};

}  // namespace motes

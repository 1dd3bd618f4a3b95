#pragma once

#include "app/stage.hpp"
#include "app/worker.hpp"

namespace motes {

/// Keeps a snapshot of the scene on disk, so that the next launch can offer it, after a crash too.
class Autosave {
 public:
  /// Reads the last launch's before anything replaces it. With `offer`, a notice asks to continue.
  Autosave(Session& session, bool offer);

  /// Saves if the scene has changed and it is time.
  void update(const Stage& stage);
  /// On closing, once the player has halted.
  void finish(const Stage& stage);
  /// Whether it wants `update` to be called again even if nothing happens.
  bool pending() const;

  /// Null if there is none.
  const std::shared_ptr<const Document>& last_scene() const { return last_; }

 private:
  using Clock = std::chrono::steady_clock;

  void write(Document document);

  Session& session_;
  bool offers_;
  std::shared_ptr<const Document> last_;
  std::uint64_t saved_;  ///< The news count.
  Clock::time_point due_;
  bool complained_ = false;
  Worker worker_;
};

}  // namespace motes

#pragma once

#include "app/notices.hpp"
#include "io/files.hpp"
#include "play/player.hpp"

namespace motes {

/// The running scene as the panels see it. They read from here and ask for changes here; nothing in
/// it waits for a step. Whatever fails becomes a notice.
class Session {
 public:
  Session(Scene scene, EngineOptions engine, Player::Hooks hooks);

  /// Takes in what the simulation has done, and returns its new frames.
  std::vector<std::shared_ptr<const Frame>> poll();

  const Model& model() const { return *status_.scene.model; }
  const Scene& scene() const { return status_.scene; }
  const Frame& frame() const { return *frame_; }
  const Player::Status& status() const { return status_; }
  /// With the user's latest edits, which the simulation may not have reached yet.
  const Params& params() const { return params_; }
  /// As the scene was opened or last saved: what a reset goes back to.
  const Params& baseline() const { return baseline_; }
  /// Goes up with each scene that is opened.
  std::uint64_t opened_count() const { return opened_count_; }

  void set(const std::vector<Change>& changes);
  void send(Command command);
  void restart(bool with_new_seed);
  void open(Scene scene);
  void open_file(const Path& path);
  /// `view` holds the camera's parameters.
  void save(const Path& path, const std::string& name, const std::vector<Change>& view);
  void reconfigure(Backend backend, Neighbors neighbors);

  /// Runs `action`, and shows what it throws under `failure`.
  bool attempt(const std::string& failure, const std::function<void()>& action);

  Player& player() { return player_; }
  Notices& notices() { return notices_; }

 private:
  void flush_edits();
  void announce_events(const Frame& before, const Frame& after);

  Player player_;
  Player::Status status_;
  std::shared_ptr<const Frame> frame_;
  Params params_;
  Params baseline_;
  std::vector<Change> edits_;  ///< Held back while the simulation is busy; the latest of each key.
  std::uint64_t opened_count_ = 0;
  Notices notices_;
};

/// Such as "Backward: at once", for the user.
std::string event_text(const Event& event, const Params& params);

}  // namespace motes

#pragma once

#include "app/session/notices.hpp"
#include "io/files.hpp"
#include "play/player_thread.hpp"

namespace motes {

/// The running scene as the panels see it. They read from here and ask for changes here, without
/// waiting for a step. Whatever fails becomes a notice.
class Session {
 public:
  Session(const Document& document, EngineOptions engine, Player::Hooks hooks,
          HistoryLimits limits);

  /// Fetches the player's update: new frames, errors and the answers to `ask`.
  void poll();
  /// What the last poll brought.
  const std::vector<std::shared_ptr<const Frame>>& new_frames() const { return update_.frames; }
  const std::vector<Player::Sample>& new_samples() const { return update_.samples; }
  const std::vector<std::string>& new_errors() const { return update_.errors; }
  /// Goes up whenever a poll brings a frame.
  std::uint64_t update_count() const { return update_count_; }

  const Model& model() const { return *status_.scene->model; }
  const Scene& scene() const { return *status_.scene; }
  const Frame& frame() const { return *frame_; }
  const Player::Status& status() const { return status_; }
  /// With the user's latest edits, which the simulation may not have reached yet, and the values
  /// that tracks give at this step.
  const Params& params() const { return params_; }
  /// The value at a path without its track's formula: that of its keyframes, or else its own.
  Value undriven_value(const std::string& path) const;
  /// As the scene was opened or last saved: what a reset goes back to.
  const Params& baseline() const { return status_.baseline; }
  /// Goes up whenever another scene is opened.
  std::uint64_t opened_count() const { return opened_count_; }

  /// Whether a scene has been asked for that is not there yet.
  bool is_opening() const { return is_opening_; }
  bool is_at_end() const { return frame_->step >= status_.timeline.end; }
  /// Whether new steps are being played, as in a performance.
  bool is_live() { return is_at_end() && player().playing(); }

  /// Starts a new undo step. Everything sent until the next call is undone together.
  void begin_gesture();
  /// For a job that applies commands by itself.
  History::Gesture gesture() const { return gesture_; }
  /// An edit as a slider makes it: what follows keyframes gets one at the present step.
  void set(const std::vector<Change>& changes);
  /// Changes the keys' own values, whatever drives them.
  void set_bases(const std::vector<Change>& changes);
  /// At the present step, with a glide from the keyframes before. `done` is called once it shows.
  void set_keyframes(std::vector<Change> values, std::function<void()> done = {});
  void edit_tracks(TrackEdit edit, const std::string& label);
  void send(Command command);
  void restart(bool with_new_seed);
  void seek(std::uint64_t step, bool with_trails);
  void undo();
  void redo();
  void open(Document document);
  /// With `edit`, the notice of a file that cannot be opened offers to call that.
  void open_file(const Path& path, std::function<void()> edit = {});
  /// `view` holds the camera's parameters.
  void save(const Path& path, const std::string& name, const std::vector<Change>& view,
            std::function<void()> saved);
  void reconfigure(Backend backend, Neighbors neighbors);

  /// Runs `question` on the simulation's thread, and hands its result to `answer` in a later poll.
  template <class Result>
  void ask(std::function<Result(History&)> question, std::function<void(Result)> answer,
           Player::Urgency urgency = Player::Urgency::prompt) {
    flush_edits();
    const auto result = std::make_shared<std::optional<Result>>();
    player().post([=](History& history) { result->emplace(question(history)); },
                  [=] { answer(std::move(result->value())); }, urgency);
  }

  /// Runs `action`, and shows what it throws under `failure`.
  bool attempt(const std::string& failure, const std::function<void()>& action);
  /// The same for an edit of the table's parameters, which the notice calls by their labels.
  bool attempt_edit(const ParamTable& table, const std::function<void()>& edit);

  Player& player() { return thread_.player(); }
  PlayerThread& thread() { return thread_; }
  Notices& notices() { return notices_; }

 private:
  void queue_edits(const std::vector<Change>& changes);
  void flush_edits();
  void show_driven_values();
  void announce_events(const Frame& before, const Frame& after);
  void announce_notes(const std::vector<std::string>& notes);

  PlayerThread thread_;
  Player::Update update_;
  Player::Status status_;
  std::shared_ptr<const Frame> frame_;
  Params params_;
  std::vector<Change> edits_;  ///< Held back while the simulation is busy; the latest of each key.
  std::vector<Change> keyframes_;   ///< Likewise.
  std::set<std::string> adjusted_;  ///< Driven keys whose base this gesture has changed.
  bool is_opening_ = false;
  History::Gesture gesture_ = 1;
  std::uint64_t update_count_ = 0;
  std::uint64_t opened_count_ = 0;
  Notices notices_;
};

/// The model's defaults, filling the picture if its world wraps.
Scene new_scene(const Model& model);
/// A generator with a new random seed on every call.
Random fresh_random();
/// The camera's parameters, or none if a scene with other dimensions has been opened meanwhile.
std::vector<Change> view_if_compatible(const History& history, const std::vector<Change>& view);

}  // namespace motes

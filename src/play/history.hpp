#pragma once

#include <limits>
#include <set>

#include "play/checkpoints.hpp"
#include "play/simulation.hpp"
#include "play/undo_stack.hpp"
#include "tracks/track_edits.hpp"

namespace motes {

struct HistoryLimits {
  std::size_t bytes = std::size_t{256} << 20U;
  /// The stepping time between checkpoints, which is about the longest that a seek takes.
  double checkpoint_seconds = 0.06;
  /// If `bytes` holds fewer copies of the world, up to a quarter of the machine's memory is used.
  std::size_t min_worlds = 0;
};

/// For runs that nobody will seek in.
inline constexpr HistoryLimits no_checkpoints{.checkpoint_seconds =
                                                  std::numeric_limits<double>::infinity()};

/// What comes from outside at this moment. Whatever is empty stays as it was recorded.
struct LiveInputs {
  std::optional<SoundLevels> sound{};
  std::optional<Controllers> controllers{};
  std::optional<CameraPose> camera{};
  bool replaces_camera = false;  ///< Whether the camera is recorded over the past too.

  bool operator==(const LiveInputs&) const = default;
};

/// Keeps a simulation at some step of a timeline: it records what the user does, goes to any
/// earlier step exactly, and undoes and redoes. The world at a step includes the commands stamped
/// with that step. play/documents.hpp turns a history into what files hold.
class History {
 public:
  /// Consecutive commands with the same nonzero gesture are one undo step.
  using Gesture = std::uint64_t;
  using Seconds = std::chrono::duration<double>;

  /// What the panels show of it.
  struct Outline {
    std::uint64_t first = 0;
    std::uint64_t end = 0;
    std::shared_ptr<const std::vector<TimelineMark>> marks{};
    std::optional<std::string> undo{};  ///< What would be undone.
    std::optional<std::string> redo{};
    std::uint64_t revision = 0;  ///< Goes up when the past is no longer the same.
  };

  History(const Document& document, EngineOptions options, HistoryLimits limits = {});

  /// Do not change the world through this, since the change would not be recorded.
  Simulation& simulation() { return simulation_; }
  const World& world() const { return simulation_.world(); }
  const Scene& scene() const { return simulation_.scene(); }
  const Timeline& timeline() const { return timeline_; }
  const Checkpoints& checkpoints() const { return checkpoints_; }
  const std::shared_ptr<OpenedScene>& opened() const { return opened_; }
  Outline outline() const;

  // These discard all that was recorded after the present step, unless they edit only the look.
  // They throw InputError, and change nothing, if they are refused.
  void apply(const Command& command, Gesture gesture = 0);
  void open(const Document& document);
  void use_engine(Backend backend, Neighbors neighbors);

  /// What new steps get as their brush while the user holds none: where the pointer hovers, for a
  /// model that reads it. It is recorded, but only at the end of the timeline, and it makes no undo
  /// step.
  void set_idle_brush(std::optional<Brush> brush) { idle_brush_ = std::move(brush); }

  /// What new steps record, for the tracks to read and for videos.
  void set_live_inputs(const LiveInputs& inputs) { inputs_ = inputs; }
  /// The sound file that new steps hear, of this take and of all later ones. It may be null. The
  /// past hears it too if it has heard nothing, and no track of its physics would notice.
  void set_soundtrack(std::shared_ptr<const Soundtrack> soundtrack);

  // These keep the recorded future. If they change how the physics went, they set the present step
  // as a goal, to be reached again. They throw InputError, and change nothing, if they are refused.
  void edit_tracks(const TrackEdit& edit, const std::string& label, Gesture gesture = 0);
  /// At the present step; see `with_keyframes`.
  void set_keyframes(std::span<const Change> values, bool glides, Gesture gesture = 0);
  /// Has the whole take hear the soundtrack, in place of what it has heard.
  void hear_from_start();
  void set_camera_path(CameraPath path, const std::string& label);

  /// Takes one step, and follows the recorded future if there is one. It may throw Canceled.
  void step();

  // These only set a goal. Until `catch_up` has reached it, call only these and `open`.
  void seek(std::uint64_t step);
  /// The same, but it takes new steps if that lies beyond the end.
  void run_to(std::uint64_t step);
  void undo() { undo_or_redo(UndoStack::Direction::undo); }
  void redo() { undo_or_redo(UndoStack::Direction::redo); }
  std::optional<std::uint64_t> goal() const { return goal_; }
  /// Steps toward the goal for about so long at most. If it is canceled, the goal stays.
  void catch_up(Seconds patience = Seconds::max());
  /// Stops at the step that the seek has reached.
  void cancel_seek() { goal_.reset(); }

  /// After a DeviceFailure: sets the present as the goal, to be reached again on the CPU.
  void recover_from(const DeviceFailure& failure);

  /// What the user should know since the last call, such as that a replay is not exact.
  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }
  /// After a save: the scene has a new name, baseline and file.
  void mark_saved(OpenedScene opened);
  /// It holds for the whole timeline and after restarts, and makes no undo step.
  void set_lesson(Lesson lesson);
  /// For a show, where nobody will go back.
  void forget_undos();
  void set_budget(std::size_t bytes);
  std::size_t bytes() const {
    return timeline_.bytes() + undos_.world_bytes() + checkpoints_.bytes();
  }

 private:
  void edit(std::vector<Change> changes, Gesture gesture);
  void apply_and_record(const Command& command, Gesture gesture);
  void adopt(const Document& document);
  void begin_timeline(Command opening);
  void record(Command command, std::uint64_t step, Look look = {});
  void record_engine(std::uint64_t step);
  void apply_idle_brush();

  void run_again_from(std::uint64_t step);
  void hear_soundtrack();
  void hear_from(std::uint64_t first);
  void record_inputs(bool replays);
  void forget_inputs_after(std::uint64_t step);

  const EngineChoice& recorded_engine() const { return timeline_[applied_ - 1]->stamped.engine; }
  EngineChoice present_engine() const {
    return {simulation_.device(), simulation_.options().neighbors};
  }
  void use_neighbors(std::optional<Neighbors> neighbors);
  void apply_due_commands();
  void warn_of_other_device(const Device& recorded);
  void restore(const Entry& last_applied, const Command& opening);

  UndoPoint undo_point(std::string label);
  /// For an action that leaves the timeline alone.
  UndoPoint look_point(std::string label) const;
  void push_undo(UndoPoint before, Gesture gesture = 0);
  void undo_or_redo(UndoStack::Direction direction);
  void switch_to(const Position& position);

  std::size_t budget() const;
  void keep_checkpoint();
  void keep_within_budget();

  Simulation simulation_;
  HistoryLimits limits_;
  Timeline timeline_;  ///< Declared before all else that holds its entries.
  Checkpoints checkpoints_;
  UndoStack undos_;
  std::shared_ptr<OpenedScene> opened_;
  Neighbors chosen_neighbors_;  ///< The user's own choice, which an opened file may set aside.
  std::size_t applied_ = 0;     ///< How many of the timeline's entries the world includes.
  std::optional<std::uint64_t> goal_;
  std::optional<Brush> idle_brush_;
  LiveInputs inputs_;
  std::shared_ptr<const Soundtrack> soundtrack_;
  Gesture gesture_ = 0;
  bool brush_is_live_ = false;  ///< Whether the user holds the world's brush, and not a replay.

  std::vector<std::string> warnings_;
  std::set<std::string> missing_gpus_;  ///< Those that have been warned of.
  double stepped_at_checkpoint_ = 0;    ///< The simulation's stepping seconds at the last one.
  Seconds checkpoint_cost_{};
};

}  // namespace motes

#pragma once

#include <deque>

#include "play/simulation.hpp"
#include "play/timeline.hpp"

namespace motes {

struct HistoryLimits {
  std::size_t bytes = std::size_t{256} << 20U;
  /// The stepping time between keyframes, which is about the longest that a seek takes.
  double keyframe_seconds = 0.06;
};

/// A simulation that remembers: it goes to any earlier step exactly, replays what the user did from
/// there, and undoes and redoes. The world at a step includes the commands stamped with that step.
class History {
 public:
  /// Commands with the same number in a row are undone as one. Zero joins with nothing.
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

  /// For looking, and for what leaves the world alone.
  Simulation& simulation() { return simulation_; }
  const World& world() const { return simulation_.world(); }
  const std::shared_ptr<Origin>& origin() const { return origin_; }

  // These end the recorded future. They throw InputError, and change nothing, if they are refused.
  void apply(const Command& command, Gesture gesture = 0);
  void open(const Document& document);
  void use_engine(Backend backend, Neighbors neighbors);

  /// Takes one step, and follows the recorded future if there is one.
  void step();

  // These only set out. Nothing else may be done until `catch_up` has arrived.
  void seek(std::uint64_t step);
  void undo() { turn(undo_, redo_); }
  void redo() { turn(redo_, undo_); }
  std::optional<std::uint64_t> goal() const { return goal_; }
  /// Works toward the goal for about so long at most.
  void catch_up(Seconds patience = Seconds::max());
  /// Stays where it has come to.
  void give_up() { goal_.reset(); }

  /// The present moment and how it came about, with `view` as the camera that it opens with.
  Document document(std::span<const Change> view = {});
  /// The same, with the recorded future too.
  Document whole_document(std::span<const Change> view = {});
  /// How many steps lie between a step and the last place before it that is at hand.
  std::uint64_t way_to(std::uint64_t step) const;
  /// The step up to `wanted` steps before `step` to start from, unless that is a long detour.
  std::uint64_t run_up_to(std::uint64_t step, std::uint64_t wanted) const;
  /// What it takes to replay a stretch, beginning at or before `from`.
  Document excerpt(std::uint64_t from, std::uint64_t to) const;
  Outline outline() const;

  /// After a save, under a new name.
  void rename(Origin origin);
  void set_budget(std::size_t bytes);
  std::size_t bytes() const { return entry_bytes_ + shortcut_bytes() + timeline_.keyframe_bytes(); }

 private:
  struct Bookmark {
    std::string label;
    std::shared_ptr<Entry> last;
    std::uint64_t end;
    std::uint64_t step;
    std::shared_ptr<Origin> origin;
    std::shared_ptr<Entry> applied;
    Method wished;
    std::shared_ptr<const Moment> shortcut;  ///< The world at that step, while there is room.
  };

  Bookmark bookmark(std::string label);
  void remember(Bookmark before);
  void turn(std::deque<Bookmark>& from, std::deque<Bookmark>& to);
  void switch_to(const Bookmark& mark);

  void adopt(const Document& document);
  void adopt_recording(const Document& document);
  void begin_timeline(Command opening);
  void record(Command command);
  void lift_stale_brush();
  void follow_recording();
  void restore(const Entry& after, const Command& command);
  Method method() const;
  void use(const Method& method);
  void enter(const Command& opening, const Method& wanted);
  void keep_keyframe();
  std::size_t shortcut_bytes() const;
  void keep_within_budget();
  std::vector<StampedCommand> commands(std::size_t first, std::uint64_t last_step) const;

  Simulation simulation_;
  HistoryLimits limits_;
  Method wished_;  ///< The user's own choice, which an opened file may set aside for itself.
  std::size_t entry_bytes_ = 0;  ///< Declared before all that holds entries.
  Timeline timeline_;
  std::shared_ptr<Origin> origin_;
  std::size_t applied_ = 0;  ///< How many of the timeline's entries the world includes.
  std::uint64_t end_ = 0;
  std::uint64_t revision_ = 0;
  std::optional<std::uint64_t> goal_;

  std::deque<Bookmark> undo_;
  std::deque<Bookmark> redo_;
  Gesture gesture_ = 0;
  bool brush_is_live_ = false;  ///< Whether a hand holds the world's brush, and not a replay.

  double stepped_at_keyframe_ = 0;
  Seconds keyframe_cost_{};
};

}  // namespace motes

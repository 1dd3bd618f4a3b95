#pragma once

#include <deque>

#include "play/simulation.hpp"
#include "play/timeline.hpp"

namespace motes {

/// Which scene the user has open. It stays the same across restarts.
struct OpenedScene {
  std::string name;
  Params baseline;                              ///< As opened or last saved.
  std::optional<std::filesystem::path> file{};  ///< Likewise.
  Lesson lesson{};
};

/// A timeline and a step on it. Going back to one undoes any kind of action in the same way.
struct Position {
  std::shared_ptr<Entry> last;  ///< Stands for the timeline.
  std::uint64_t end;            ///< The timeline's last step.
  std::uint64_t step;
  std::shared_ptr<OpenedScene> opened;
  Backend backend;      ///< As the user had chosen it.
  Neighbors neighbors;  ///< Likewise.
  Signals signals;
  /// The world at that step or at the checkpoint before it, while there is room for it.
  std::shared_ptr<const Moment> moment{};
  std::size_t entries_in_moment = 0;  ///< How many of the timeline's entries that includes.
};

/// How things were before an action.
struct UndoPoint {
  std::string label;  ///< Of the action.
  Look look;
  TimedTracks tracks;
  std::optional<Position> position;  ///< Empty if the action changed only the look.
};

class UndoStack {
 public:
  enum class Direction { undo, redo };

  /// Before a new action, after which nothing can be redone.
  void push(UndoPoint before);
  /// Where an undo or a redo would lead; null if there is none.
  const UndoPoint* next(Direction direction) const;
  /// Having gone to `next(direction)`, keeps the way back to `left`.
  void move(Direction direction, UndoPoint left);

  /// Forgets the oldest action, unless it is the only one. Returns whether it did.
  bool forget_oldest();
  /// Drops the points' worlds, oldest first, until they fit.
  void limit_worlds(std::size_t budget);
  std::size_t world_bytes() const;

 private:
  std::deque<UndoPoint> undo_;
  std::deque<UndoPoint> redo_;
};

}  // namespace motes

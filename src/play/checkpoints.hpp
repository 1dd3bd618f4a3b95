#pragma once

#include "play/timeline.hpp"

namespace motes {

/// A copy of the world at one step of a timeline. It only saves time: a seek starts from it.
struct Checkpoint {
  std::weak_ptr<Entry> last_applied;
  std::shared_ptr<const Moment> moment;
  std::size_t bytes = 0;

  std::uint64_t step() const { return moment->world.step; }
};

/// The checkpoints along a timeline. Those of other timelines are kept while there is room, since
/// an undo may come back to them.
class Checkpoints {
 public:
  void add(const std::shared_ptr<Entry>& last_applied, std::shared_ptr<const Moment> moment);
  /// To be called when the timeline has changed other than at its end.
  void reassign_to(const Timeline& timeline);
  /// Gives `copy` the spare checkpoints of the entry that it has replaced, up to a step.
  void share(const Entry& original, const std::shared_ptr<Entry>& copy, std::uint64_t until);
  void drop_after(std::uint64_t step);
  /// Drops checkpoints until they fit, old ones first: the gaps grow with the distance from the
  /// step `present`.
  void thin_out(std::size_t budget, std::uint64_t first_step, std::uint64_t present);

  /// The latest at or before a step; null if there is none.
  const Checkpoint* before(std::uint64_t step) const;
  std::size_t bytes() const { return bytes_; }

 private:
  std::vector<Checkpoint> current_;  ///< In order of their steps.
  std::vector<Checkpoint> spare_;    ///< Of other timelines, oldest first.
  std::size_t bytes_ = 0;
};

}  // namespace motes

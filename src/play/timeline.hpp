#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/document.hpp"

namespace motes {

/// What outlasts a restart: which scene was opened.
struct Origin {
  std::string name;
  Params baseline;  ///< As opened or last saved.
};

/// A command that was applied. It points to the one before, so timelines share their common past
/// and a pointer to the last entry stands for a whole timeline.
struct Entry {
  /// `ledger` counts the bytes of all entries that are alive.
  Entry(std::shared_ptr<Entry> after, StampedCommand applied, std::size_t& ledger);
  ~Entry();
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;

  std::shared_ptr<Entry> previous;
  StampedCommand stamped;
  std::size_t index;  ///< How many come before it.
  std::size_t bytes_since_start = 0;
  bool met_gpu = false;  ///< Of a first entry: whether a GPU took any of the steps since.

 private:
  std::size_t bytes_;
  std::size_t& ledger_;
};

/// A stretch in which the user did one thing.
struct TimelineMark {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  bool is_stroke = false;
  std::string label;
};

/// What a command does, in a word or two.
std::string label_of(const Command& command, const Model& model);

/// One chain of entries, laid out for look-up, and the keyframes that shorten the way along it.
class Timeline {
 public:
  struct Keyframe {
    std::weak_ptr<Entry> after;  ///< The last entry that had been applied.
    std::shared_ptr<const Moment> moment;
    std::size_t bytes = 0;

    std::uint64_t step() const { return moment->world.step; }
  };

  /// Becomes the chain that ends in `last`. Keyframes of other chains are kept while there is room,
  /// since an undo may come back to them.
  void switch_to(const std::shared_ptr<Entry>& last);
  /// Whatever followed its `previous` is left behind.
  void append(std::shared_ptr<Entry> entry);

  std::size_t size() const { return entries_.size(); }
  const std::shared_ptr<Entry>& operator[](std::size_t index) const { return entries_[index]; }
  const std::shared_ptr<Entry>& last() const { return entries_.back(); }
  std::uint64_t first_step() const { return entries_.front()->stamped.step; }
  std::shared_ptr<const std::vector<TimelineMark>> marks() const;

  void add_keyframe(const std::shared_ptr<Entry>& after, std::shared_ptr<const Moment> moment);
  /// The latest at or before a step; null if there is none.
  const Keyframe* keyframe_before(std::uint64_t step) const;
  /// Drops keyframes until they fit, leaving gaps that grow with the distance from `present`.
  void thin_out(std::size_t budget, std::uint64_t present);
  std::size_t keyframe_bytes() const { return keyframe_bytes_; }

 private:
  bool passes_through(const Keyframe& keyframe) const;
  void mark(const Entry& entry);

  std::vector<std::shared_ptr<Entry>> entries_;
  const Model* model_ = nullptr;
  std::vector<TimelineMark> marks_;
  mutable std::shared_ptr<const std::vector<TimelineMark>> shared_marks_;
  std::vector<Keyframe> keyframes_;  ///< In order of their steps.
  std::vector<Keyframe> spare_;      ///< Of other chains, oldest first.
  std::size_t keyframe_bytes_ = 0;
};

}  // namespace motes

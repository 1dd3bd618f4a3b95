#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/document.hpp"

namespace motes {

/// A command that was applied. It points to the one before, so timelines share their common past
/// and a pointer to the last entry stands for a whole timeline.
struct Entry {
  /// `total_bytes` counts the bytes of all entries that are alive.
  Entry(std::shared_ptr<Entry> predecessor, StampedCommand applied, std::size_t& total_bytes);
  ~Entry();
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;

  std::shared_ptr<Entry> previous;
  StampedCommand stamped;
  std::size_t index;                  ///< How many come before it.
  std::size_t bytes_since_start = 0;  ///< Of the entries up to this one, without the first.

 private:
  std::size_t bytes_;
  std::size_t& total_bytes_;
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

/// The log of commands from an opening to the last step that was taken. Since stepping is
/// deterministic, it is all that is needed to get to any step in between.
class Timeline {
 public:
  Timeline() = default;
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;

  /// Becomes that recording.
  void assign(const Recording& recording);
  /// Becomes the chain that ends in `last`, which once was this timeline's.
  void switch_to(const std::shared_ptr<Entry>& last, std::uint64_t end);
  /// Keeps the first `kept` entries and adds the command behind them. The rest, and the steps after
  /// the command's, are left behind.
  void append(std::size_t kept, StampedCommand command);
  /// Replaces the entries from `first` on by copies, since what they lead to differs after `step`.
  void renew_from(std::size_t first, std::uint64_t step);
  /// A step has been taken.
  void extend_to(std::uint64_t step) { end_ = std::max(end_, step); }

  std::size_t size() const { return entries_.size(); }
  const std::shared_ptr<Entry>& operator[](std::size_t index) const { return entries_[index]; }
  const std::shared_ptr<Entry>& last() const { return entries_.back(); }
  std::uint64_t first_step() const { return entries_.front()->stamped.step; }
  std::uint64_t last_step() const { return end_; }
  /// Goes up when it is replaced: by opening, restarting, undoing, redoing or editing a track.
  std::uint64_t revision() const { return revision_; }

  /// How many entries are stamped with that step or an earlier one.
  std::size_t entries_until(std::uint64_t step) const;
  /// The commands from entry `first` on, up to the step `end`.
  Recording recording(std::size_t first, std::uint64_t end) const;
  std::shared_ptr<const std::vector<TimelineMark>> marks() const;
  /// Of all entries that are alive, including those that only an undo leads back to.
  std::size_t bytes() const { return bytes_; }

 private:
  void index(const std::shared_ptr<Entry>& last);
  void mark(const Entry& entry);

  std::size_t bytes_ = 0;  ///< Declared before the entries, which update it as they go.
  std::vector<std::shared_ptr<Entry>> entries_;
  std::uint64_t end_ = 0;
  std::uint64_t revision_ = 0;
  std::vector<TimelineMark> marks_;
  mutable std::shared_ptr<const std::vector<TimelineMark>> shared_marks_;
};

}  // namespace motes

#include "play/timeline.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/key_path.hpp"
#include "core/memory.hpp"

namespace motes {
namespace {

/// Touches of one kind that are at most this many steps apart make one mark.
constexpr std::uint64_t pause_within_mark = 30;

std::size_t bytes_of(std::span<const Change> changes) {
  std::size_t bytes = 0;
  for (const Change& change : changes) bytes += sizeof change + bytes_of(change.value);
  return bytes;
}

/// What a command takes besides any ids that it shares with the one before.
std::size_t bytes_of(const Command& command, const Entry* previous) {
  std::size_t bytes = sizeof(Entry);
  if (const auto* set = std::get_if<SetParams>(&command)) bytes += bytes_of(set->changes);
  if (const auto* paste = std::get_if<Paste>(&command)) {
    bytes += bytes_of(paste->changes) +
             sizeof(float) * paste->particles->count * paste->particles->columns.size();
  }
  if (const auto* edit = std::get_if<EditSelection>(&command)) {
    const auto* before =
        previous != nullptr ? std::get_if<EditSelection>(&previous->stamped.command) : nullptr;
    if (before == nullptr || before->ids != edit->ids) bytes += std::span(*edit->ids).size_bytes();
    if (const auto* recolor = std::get_if<EditSelection::Recolor>(&edit->action))
      bytes += bytes_of(recolor->changes);
  }
  if (const auto* resume = std::get_if<Resume>(&command)) bytes += bytes_of(resume->moment->world);
  return bytes;
}

const Brush* brush_in(const Command& command) {
  if (const auto* dab = std::get_if<Dab>(&command)) return &dab->brush;
  const auto* hold = std::get_if<HoldBrush>(&command);
  return hold != nullptr && hold->brush ? &*hold->brush : nullptr;
}

const Model* model_opened_by(const Command& opening) {
  const auto* resume = std::get_if<Resume>(&opening);
  return resume != nullptr ? resume->moment->scene->model : std::get<Open>(opening).scene.model;
}

}  // namespace

Entry::Entry(std::shared_ptr<Entry> predecessor, StampedCommand applied, std::size_t& total_bytes)
    : previous(std::move(predecessor)),
      stamped(std::move(applied)),
      index(previous ? previous->index + 1 : 0),
      bytes_(bytes_of(stamped.command, previous.get())),
      total_bytes_(total_bytes) {
  total_bytes_ += bytes_;
  if (previous) bytes_since_start = previous->bytes_since_start + bytes_;
}

Entry::~Entry() {
  total_bytes_ -= bytes_;
  // In a loop, as a long chain of destructors would overflow the stack.
  while (previous.use_count() == 1) previous = std::exchange(previous->previous, nullptr);
}

std::string label_of(const Command& command, const Model& model) {
  const ModelInfo& info = model.info();
  if (const Brush* brush = brush_in(command)) {
    for (const Tool& tool : info.tools) {
      if (tool.key == brush->tool) return tool.label;
    }
  }
  if (const auto* set = std::get_if<SetParams>(&command)) {
    if (set->changes.empty()) return "Engine";
    for (const Param& param : info.params) {
      if (param.key == key_of(set->changes.front().key)) return param.label;
    }
    return set->changes.front().key;  // Of a variant of the model that came later.
  }
  if (const auto* edit = std::get_if<EditSelection>(&command)) {
    // In the order of `EditSelection::Action`.
    constexpr std::array labels{"Move", "Rotate", "Throw", "Recolor", "Delete", "Keep only this"};
    return labels.at(edit->action.index());
  }
  if (std::holds_alternative<Paste>(command)) return "Paste";
  if (std::holds_alternative<RemoveSpecies>(command)) return "Remove a species";
  return std::holds_alternative<Restart>(command) ? "Restart" : "";
}

void Timeline::assign(const Recording& recording) {
  std::shared_ptr<Entry> last;
  for (const StampedCommand& command : recording.commands)
    last = std::make_shared<Entry>(last, command, bytes_);
  switch_to(last, recording.end);
}

void Timeline::switch_to(const std::shared_ptr<Entry>& last, std::uint64_t end) {
  index(last);
  end_ = end;
  ++revision_;
}

void Timeline::append(std::size_t kept, StampedCommand command) {
  end_ = command.step;
  auto entry = std::make_shared<Entry>(entries_[kept - 1], std::move(command), bytes_);
  if (kept < size()) return index(entry);
  mark(*entry);
  entries_.push_back(std::move(entry));
}

void Timeline::renew_from(std::size_t first, std::uint64_t step) {
  std::shared_ptr<Entry> last = entries_[first]->previous;
  for (std::size_t i = first; i < size(); ++i)
    last = std::make_shared<Entry>(last, entries_[i]->stamped, bytes_);
  index(last);
  if (step < end_) ++revision_;
}

void Timeline::index(const std::shared_ptr<Entry>& last) {
  std::vector<std::shared_ptr<Entry>> entries(last->index + 1);
  for (auto entry = last; entry; entry = entry->previous) entries[entry->index] = entry;
  entries_ = std::move(entries);
  marks_.clear();
  shared_marks_.reset();
  for (std::size_t i = 1; i < size(); ++i) mark(*entries_[i]);
}

std::size_t Timeline::entries_until(std::uint64_t step) const {
  const auto later = std::ranges::partition_point(
      entries_, [&](const auto& entry) { return entry->stamped.step <= step; });
  return static_cast<std::size_t>(later - entries_.begin());
}

Recording Timeline::recording(std::size_t first, std::uint64_t end) const {
  Recording recording{.end = end};
  for (std::size_t i = first, stop = entries_until(end); i < stop; ++i)
    recording.commands.push_back(entries_[i]->stamped);
  return recording;
}

void Timeline::mark(const Entry& entry) {
  const std::uint64_t step = entry.stamped.step;
  const Command& command = entry.stamped.command;
  const Model& model = *model_opened_by(entries_.front()->stamped.command);
  const std::string label = label_of(command, model);
  const Command& before = entry.previous->stamped.command;
  const bool held_on = std::holds_alternative<HoldBrush>(command) &&
                       std::holds_alternative<HoldBrush>(before) &&
                       !label_of(before, model).empty();
  if (!marks_.empty() && (held_on || (marks_.back().label == label &&
                                      step <= marks_.back().last + pause_within_mark))) {
    marks_.back().last = step;
  } else if (!label.empty()) {
    marks_.push_back({step, step, brush_in(command) != nullptr, label});
  }
  shared_marks_.reset();
}

std::shared_ptr<const std::vector<TimelineMark>> Timeline::marks() const {
  if (!shared_marks_) shared_marks_ = std::make_shared<std::vector<TimelineMark>>(marks_);
  return shared_marks_;
}

}  // namespace motes

#include "play/timeline.hpp"

#include <algorithm>
#include <utility>

#include "core/memory.hpp"

namespace motes {
namespace {

/// Touches of one kind that are at most this many steps apart make one mark.
constexpr std::uint64_t pause_within_mark = 30;
/// Keyframes this close to the present, a minute's worth, are kept about equally dense.
constexpr double recent_steps = 3600;

std::size_t bytes_of(const Command& command) {
  std::size_t bytes = sizeof(Entry);
  if (const auto* set = std::get_if<SetParams>(&command)) {
    for (const Change& change : set->changes) bytes += sizeof change + bytes_of(change.value);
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
  return resume != nullptr ? resume->moment->scene.model : std::get<Open>(opening).scene.model;
}

}  // namespace

Entry::Entry(std::shared_ptr<Entry> after, StampedCommand applied, std::size_t& ledger)
    : previous(std::move(after)),
      stamped(std::move(applied)),
      index(previous ? previous->index + 1 : 0),
      bytes_(bytes_of(stamped.command)),
      ledger_(ledger) {
  ledger_ += bytes_;
  if (previous) bytes_since_start = previous->bytes_since_start + bytes_;
}

Entry::~Entry() {
  ledger_ -= bytes_;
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
      if (param.key == set->changes.front().key) return param.label;
    }
  }
  if (std::holds_alternative<RemoveSpecies>(command)) return "Remove a species";
  return std::holds_alternative<Restart>(command) ? "Restart" : "";
}

void Timeline::switch_to(const std::shared_ptr<Entry>& last) {
  std::vector<std::shared_ptr<Entry>> entries(last->index + 1);
  for (auto entry = last; entry; entry = entry->previous) entries[entry->index] = entry;
  entries_ = std::move(entries);
  model_ = model_opened_by(entries_.front()->stamped.command);
  marks_.clear();
  shared_marks_.reset();
  for (std::size_t i = 1; i < size(); ++i) mark(*entries_[i]);

  std::vector<Keyframe> all = std::exchange(spare_, {});
  all.insert(all.end(), keyframes_.begin(), keyframes_.end());
  keyframes_.clear();
  for (Keyframe& keyframe : all) {
    if (keyframe.after.expired()) {
      keyframe_bytes_ -= keyframe.bytes;
    } else {
      (passes_through(keyframe) ? keyframes_ : spare_).push_back(std::move(keyframe));
    }
  }
  std::sort(keyframes_.begin(), keyframes_.end(),
            [](const Keyframe& a, const Keyframe& b) { return a.step() < b.step(); });
}

bool Timeline::passes_through(const Keyframe& keyframe) const {
  const auto after = keyframe.after.lock();
  const std::size_t next = after->index + 1;
  return next <= size() && entries_[after->index] == after &&
         (next == size() || entries_[next]->stamped.step >= keyframe.step());
}

void Timeline::append(std::shared_ptr<Entry> entry) {
  const bool forks = entry->previous != last() ||
                     (!keyframes_.empty() && keyframes_.back().step() > entry->stamped.step);
  if (forks) return switch_to(entry);
  mark(*entry);
  entries_.push_back(std::move(entry));
}

void Timeline::mark(const Entry& entry) {
  const auto& [step, command, method] = entry.stamped;
  const std::string label = label_of(command, *model_);
  const Command& before = entry.previous->stamped.command;
  const bool held_on = std::holds_alternative<HoldBrush>(command) &&
                       std::holds_alternative<HoldBrush>(before) && brush_in(before) != nullptr;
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

void Timeline::add_keyframe(const std::shared_ptr<Entry>& after,
                            std::shared_ptr<const Moment> moment) {
  const std::size_t bytes = bytes_of(moment->world);
  const Keyframe* before = keyframe_before(moment->world.step);
  if (before != nullptr && before->step() == moment->world.step) return;
  const auto place = before != nullptr ? before + 1 - keyframes_.data() : 0;
  keyframes_.insert(keyframes_.begin() + place, {after, std::move(moment), bytes});
  keyframe_bytes_ += bytes;
}

const Timeline::Keyframe* Timeline::keyframe_before(std::uint64_t step) const {
  const auto later =
      std::partition_point(keyframes_.begin(), keyframes_.end(),
                           [&](const Keyframe& each) { return each.step() <= step; });
  return later == keyframes_.begin() ? nullptr : &*(later - 1);
}

void Timeline::thin_out(std::size_t budget, std::uint64_t present) {
  const auto drop = [&](std::vector<Keyframe>& from, std::size_t index) {
    keyframe_bytes_ -= from[index].bytes;
    from.erase(from.begin() + static_cast<std::ptrdiff_t>(index));
  };
  const auto loss = [&](std::size_t i) {
    const auto step = static_cast<double>(keyframes_[i].step());
    const auto before = static_cast<double>(i > 0 ? keyframes_[i - 1].step() : first_step());
    // What follows the last one has yet to be played, and is taken to be as long as the gap before.
    const double after = i + 1 < keyframes_.size() ? static_cast<double>(keyframes_[i + 1].step())
                                                   : 2 * step - before;
    return (after - before) / std::max(recent_steps, std::abs(step - static_cast<double>(present)));
  };
  while (keyframe_bytes_ > budget && !spare_.empty()) drop(spare_, 0);
  while (keyframe_bytes_ > budget) {
    std::size_t cheapest = 0;
    double least = loss(0);
    for (std::size_t i = 1; i < keyframes_.size(); ++i) {
      if (const double each = loss(i); each < least) std::tie(least, cheapest) = std::pair(each, i);
    }
    drop(keyframes_, cheapest);
  }
}

}  // namespace motes

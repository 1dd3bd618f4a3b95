#include "play/history.hpp"

#include <algorithm>

#include "core/memory.hpp"

namespace motes {
namespace {

constexpr std::size_t most_undos = 200;
/// Stepping gets at least this many times as long as copying keyframes.
constexpr double stepping_per_copy = 50;

}  // namespace

History::History(const Document& document, EngineOptions options, HistoryLimits limits)
    : simulation_(document, std::move(options)), limits_(limits), wished_(method()) {
  adopt(document);
}

/// Takes over the past of a document that the simulation has just opened.
void History::adopt(const Document& document) {
  origin_ = std::make_shared<Origin>(Origin{document.scene.name, document.scene.settled_params()});
  simulation_.rename(origin_->name);
  brush_is_live_ = false;
  use(document.method);
  if (document.recording) {
    adopt_recording(document);
  } else {
    begin_timeline(document.opening());
  }
  timeline_[0]->met_gpu = document.made_on_gpu;
}

void History::adopt_recording(const Document& document) {
  std::shared_ptr<Entry> last;
  applied_ = 0;
  for (StampedCommand stamped : document.recording->commands) {
    if (!stamped.method.backend) stamped.method.backend = method().backend;
    if (!last || (document.moment && stamped.step <= world().step)) ++applied_;
    last = std::make_shared<Entry>(last, std::move(stamped), entry_bytes_);
  }
  timeline_.switch_to(last);
  end_ = document.recording->end;
  ++revision_;
  if (document.moment) timeline_.add_keyframe(timeline_[applied_ - 1], document.moment);
  use(timeline_[applied_ - 1]->stamped.method);
  follow_recording();
}

void History::begin_timeline(Command opening) {
  end_ = world().step;
  timeline_.switch_to(std::make_shared<Entry>(
      nullptr, StampedCommand{end_, std::move(opening), method()}, entry_bytes_));
  applied_ = 1;
  ++revision_;
}

void History::record(Command command) {
  end_ = world().step;
  timeline_.append(std::make_shared<Entry>(
      timeline_[applied_ - 1], StampedCommand{end_, std::move(command), method()}, entry_bytes_));
  applied_ = timeline_.size();
}

void History::apply(const Command& command, Gesture gesture) {
  const auto* hold = std::get_if<HoldBrush>(&command);
  const bool lifts = hold != nullptr && !hold->brush;
  if (lifts && !(brush_is_live_ && world().brush)) return;
  std::optional<Bookmark> before;
  if (!lifts && (gesture == 0 || gesture != gesture_))
    before = bookmark(label_of(command, simulation_.model()));

  const std::uint64_t epoch = simulation_.epoch();
  simulation_.apply(command);
  if (simulation_.epoch() == epoch) {
    record(command);
  } else {
    begin_timeline(std::holds_alternative<Resume>(command) ? command : Open{simulation_.scene()});
  }
  if (hold != nullptr) brush_is_live_ = true;
  lift_stale_brush();
  if (before) remember(std::move(*before));
  gesture_ = gesture;
  keep_within_budget();
}

void History::open(const Document& document) {
  Bookmark before = bookmark("Open");
  Method wanted = wished_;
  // A model without a law cannot follow a wish for the GPU.
  if (document.scene.model->info().law == nullptr && wanted.backend == Backend::gpu)
    wanted.backend = Backend::automatic;
  enter(document.opening(), wanted);
  adopt(document);
  remember(std::move(before));
  keep_within_budget();
}

void History::use_engine(Backend backend, Neighbors neighbors) {
  Bookmark before = bookmark("Engine");
  use({backend, neighbors});
  wished_ = method();
  record(SetParams{});
  remember(std::move(before));
}

/// A recording that is cut off in mid-stroke must not press its brush forever.
void History::lift_stale_brush() {
  if (brush_is_live_ || !world().brush) return;
  simulation_.apply(HoldBrush{});
  record(HoldBrush{});
}

void History::step() {
  if (world().step == end_) lift_stale_brush();
  simulation_.step();
  if (simulation_.backend() == Backend::gpu) timeline_[0]->met_gpu = true;
  end_ = std::max(end_, world().step);
  follow_recording();
  const double unkept = simulation_.stepping_seconds() - stepped_at_keyframe_;
  if (unkept >= std::max(limits_.keyframe_seconds, stepping_per_copy * keyframe_cost_.count()) ||
      limits_.keyframe_seconds == 0)
    keep_keyframe();
}

void History::follow_recording() {
  while (applied_ < timeline_.size() && timeline_[applied_]->stamped.step <= world().step) {
    const Entry& entry = *timeline_[applied_++];
    use(entry.stamped.method);
    simulation_.apply(entry.stamped.command);
  }
}

Method History::method() const {
  return {simulation_.options().backend, simulation_.options().neighbors};
}

void History::use(const Method& method) {
  EngineOptions options = simulation_.options();
  options.backend = method.backend.value_or(options.backend);
  options.neighbors = method.neighbors.value_or(options.neighbors);
  if (options.backend != simulation_.options().backend ||
      options.neighbors != simulation_.options().neighbors)
    simulation_.reconfigure(options);
}

/// Replaces the world and the method together, though one model may not run on the other's backend.
void History::enter(const Command& opening, const Method& wanted) {
  const Method before = method();
  if (before.backend == Backend::gpu) use(wanted);
  try {
    simulation_.apply(opening);
  } catch (const std::exception&) {
    use(before);
    throw;
  }
  use(wanted);
}

void History::keep_keyframe() {
  simulation_.finish();
  stepped_at_keyframe_ = simulation_.stepping_seconds();
  if (simulation_.state_bytes() > limits_.bytes / 2) return;
  const auto began = std::chrono::steady_clock::now();
  timeline_.add_keyframe(timeline_[applied_ - 1], simulation_.snapshot());
  keep_within_budget();
  // One copy that the system interrupted must not leave a long gap.
  const Seconds cost = std::chrono::steady_clock::now() - began;
  keyframe_cost_ = keyframe_cost_ > Seconds::zero() ? std::min(cost, 2 * keyframe_cost_) : cost;
}

/// Goes to the state that `command` opens, which includes the entries up to `after`.
void History::restore(const Entry& after, const Command& command) {
  enter(command, after.stamped.method);
  simulation_.rename(origin_->name);
  applied_ = after.index + 1;
  stepped_at_keyframe_ = simulation_.stepping_seconds();
}

void History::seek(std::uint64_t step) {
  step = std::clamp(step, timeline_.first_step(), end_);
  const Timeline::Keyframe* keyframe = timeline_.keyframe_before(step);
  const std::uint64_t nearest = keyframe != nullptr ? keyframe->step() : timeline_.first_step();
  const bool on_the_way = applied_ > 0 && world().step >= nearest && world().step <= step;
  if (!on_the_way && keyframe != nullptr) {
    restore(*keyframe->after.lock(), Resume{keyframe->moment});
  } else if (!on_the_way) {
    restore(*timeline_[0], timeline_[0]->stamped.command);
  }
  brush_is_live_ = false;
  gesture_ = 0;
  goal_ = step;
}

void History::catch_up(Seconds patience) {
  const auto began = std::chrono::steady_clock::now();
  // If a step fails, the seek ends there.
  const std::optional<std::uint64_t> goal = std::exchange(goal_, std::nullopt);
  if (!goal) return;
  follow_recording();
  while (world().step < *goal && Seconds(std::chrono::steady_clock::now() - began) < patience)
    step();
  if (world().step < *goal) goal_ = goal;
}

History::Bookmark History::bookmark(std::string label) {
  const bool affordable = simulation_.state_bytes() <= limits_.bytes / 4;
  return {std::move(label),
          timeline_.last(),
          end_,
          world().step,
          origin_,
          timeline_[applied_ - 1],
          wished_,
          affordable ? simulation_.snapshot() : nullptr};
}

void History::remember(Bookmark before) {
  undo_.push_back(std::move(before));
  redo_.clear();
  gesture_ = 0;
}

void History::turn(std::deque<Bookmark>& from, std::deque<Bookmark>& to) {
  if (from.empty()) return;
  Bookmark here = bookmark(from.back().label);
  switch_to(from.back());
  applied_ = 0;  // The world is not on this timeline yet.
  try {
    seek(from.back().step);
  } catch (const std::exception&) {
    switch_to(here);
    throw;
  }
  to.push_back(std::move(here));
  from.pop_back();
  keep_within_budget();
}

void History::switch_to(const Bookmark& mark) {
  timeline_.switch_to(mark.last);
  if (mark.shortcut) timeline_.add_keyframe(mark.applied, mark.shortcut);
  applied_ = mark.applied->index + 1;
  end_ = mark.end;
  origin_ = mark.origin;
  wished_ = mark.wished;
  ++revision_;
}

std::size_t History::shortcut_bytes() const {
  std::size_t bytes = 0;
  for (const auto* marks : {&undo_, &redo_}) {
    for (const Bookmark& mark : *marks) bytes += mark.shortcut ? bytes_of(mark.shortcut->world) : 0;
  }
  return bytes;
}

/// Commands may take half of the budget and the undos' worlds a quarter. Keyframes get the rest.
void History::keep_within_budget() {
  const bool at_end = applied_ == timeline_.size() && world().step == end_;
  if (at_end && timeline_.last()->bytes_since_start > limits_.bytes / 2)
    begin_timeline(Resume{simulation_.snapshot()});
  while (undo_.size() > most_undos || (undo_.size() > 1 && entry_bytes_ > limits_.bytes / 2))
    undo_.pop_front();
  std::size_t shortcuts = shortcut_bytes();
  for (auto* marks : {&undo_, &redo_}) {
    for (Bookmark& mark : *marks) {
      if (mark.shortcut && shortcuts > limits_.bytes / 4)
        shortcuts -= bytes_of(std::exchange(mark.shortcut, nullptr)->world);
    }
  }
  timeline_.thin_out(limits_.bytes - std::min(limits_.bytes, entry_bytes_ + shortcuts),
                     world().step);
}

void History::set_budget(std::size_t bytes) {
  limits_.bytes = bytes;
  keep_within_budget();
}

void History::rename(Origin origin) {
  simulation_.rename(origin.name);
  *origin_ = std::move(origin);
}

std::vector<StampedCommand> History::commands(std::size_t first, std::uint64_t last_step) const {
  std::vector<StampedCommand> list;
  for (std::size_t i = first; i < timeline_.size() && timeline_[i]->stamped.step <= last_step; ++i)
    list.push_back(timeline_[i]->stamped);
  return list;
}

Document History::document(std::span<const Change> view) {
  const auto moment = simulation_.snapshot();
  moment->scene.params.set(view);
  moment->world.params.set(view);
  Document document(
      moment, std::make_shared<Recording>(Recording{commands(0, world().step), world().step}));
  document.method = method();
  document.made_on_gpu = timeline_[0]->met_gpu;
  return document;
}

Document History::whole_document(std::span<const Change> view) {
  Document whole = document(view);
  if (end_ > world().step)
    whole.recording = std::make_shared<Recording>(Recording{commands(0, end_), end_});
  return whole;
}

std::uint64_t History::way_to(std::uint64_t step) const {
  const Timeline::Keyframe* keyframe = timeline_.keyframe_before(step);
  return step - std::min(step, keyframe != nullptr ? keyframe->step() : timeline_.first_step());
}

std::uint64_t History::run_up_to(std::uint64_t step, std::uint64_t wanted) const {
  // A file that was just opened has no keyframes but its moment.
  constexpr std::uint64_t longest_detour = 1000;
  const std::uint64_t start = step - std::min(step, wanted);
  return way_to(start) <= way_to(step) + longest_detour ? start : step - way_to(step);
}

Document History::excerpt(std::uint64_t from, std::uint64_t to) const {
  Recording recording{{}, std::min(to, end_)};
  if (const Timeline::Keyframe* keyframe = timeline_.keyframe_before(from)) {
    const auto after = keyframe->after.lock();
    recording.commands = commands(after->index + 1, to);
    recording.commands.insert(recording.commands.begin(),
                              {keyframe->step(), Resume{keyframe->moment}, after->stamped.method});
  } else {
    recording.commands = commands(0, std::max(to, timeline_.first_step()));
  }
  Document document(simulation_.scene());
  document.recording = std::make_shared<Recording>(std::move(recording));
  return document;
}

History::Outline History::outline() const {
  const auto label = [](const std::deque<Bookmark>& marks) {
    return marks.empty() ? std::nullopt : std::optional(marks.back().label);
  };
  return {timeline_.first_step(), end_, timeline_.marks(), label(undo_), label(redo_), revision_};
}

}  // namespace motes

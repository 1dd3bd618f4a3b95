#include "play/history.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/cancellation.hpp"
#include "core/memory.hpp"

namespace motes {
namespace {

/// Copying checkpoints takes at most 1/50 of the stepping time.
constexpr double stepping_per_copy = 50;

}  // namespace

History::History(const Document& document, EngineOptions options, HistoryLimits limits)
    : simulation_(document, std::move(options)),
      limits_(limits),
      chosen_neighbors_(simulation_.options().neighbors) {
  adopt(document);
}

void History::open(const Document& document) {
  UndoPoint before = undo_point("Open");
  simulation_.prefer_device(std::nullopt);
  simulation_.apply(document.opening());
  simulation_.set_look(document.look);
  use_neighbors(chosen_neighbors_);
  simulation_.set_automation(document.opening_automation());
  adopt(document);
  if (soundtrack_) hear_soundtrack();
  push_undo(std::move(before));
}

/// Takes over the past of a document that the simulation has just opened.
void History::adopt(const Document& document) {
  opened_ = std::make_shared<OpenedScene>(OpenedScene{document.scene.name,
                                                      document.scene.settled_params(),
                                                      document.file, Lesson::of(document.scene)});
  simulation_.rename(opened_->name);
  simulation_.set_lesson(opened_->lesson);
  inputs_ = {};
  brush_is_live_ = false;
  idle_brush_.reset();
  goal_.reset();
  missing_gpus_.clear();
  use_neighbors(document.neighbors);
  if (!document.recording) return begin_timeline(document.opening());

  timeline_.assign(*document.recording);
  // A microphone that was on when the take ended has nothing more to say.
  StepSeries<SoundLevels>& heard = simulation_.signals().sound;
  if (!heard.empty()) heard.set_from(std::max(heard.back().step, timeline_.last_step()) + 1, {});
  checkpoints_.reassign_to(timeline_);
  applied_ = document.moment ? timeline_.entries_until(world().step) : 1;
  if (document.moment) checkpoints_.add(timeline_[applied_ - 1], document.moment);
  use_neighbors(recorded_engine().neighbors);
  apply_due_commands();
}

void History::begin_timeline(Command opening) {
  timeline_.assign({{{world().step, std::move(opening), present_engine()}}, world().step});
  checkpoints_.reassign_to(timeline_);
  applied_ = 1;
}

void History::record(Command command, std::uint64_t step, Look look) {
  const bool forks = applied_ < timeline_.size() || step < timeline_.last_step();
  timeline_.append(applied_, {step, std::move(command), present_engine(), std::move(look)});
  applied_ = timeline_.size();
  if (forks) forget_inputs_after(step);
  // After an undo, checkpoints may lie beyond the timeline's end.
  const Checkpoint* latest = checkpoints_.before(std::numeric_limits<std::uint64_t>::max());
  if (forks || (latest != nullptr && latest->step() > step)) checkpoints_.reassign_to(timeline_);
}

/// Every entry names its engine, so an empty edit is enough to mark a change of it.
void History::record_engine(std::uint64_t step) { record(SetParams{}, step); }

void History::apply(const Command& command, Gesture gesture) {
  const auto* set = std::get_if<SetParams>(&command);
  if (set != nullptr) return edit(set->changes, gesture);
  const auto* hold = std::get_if<HoldBrush>(&command);
  if (hold == nullptr || hold->brush) return apply_and_record(command, gesture);
  // Lifting a brush makes no undo step of its own.
  if (!brush_is_live_) return;
  brush_is_live_ = false;
  apply_idle_brush();
}

void History::edit(std::vector<Change> changes, Gesture gesture) {
  const Model& model = simulation_.model();
  SplitEdit split = split_edit(model, world().params, changes, world().seed);
  if (!split.physics.empty()) {
    apply_and_record(SetParams{completed_edit(simulation_.scene(), std::move(split.physics))},
                     gesture);
  } else if (!split.look.empty() && (gesture == 0 || gesture != gesture_)) {
    push_undo(look_point(label_of(SetParams{std::move(changes)}, model)), gesture);
  }
  if (!split.look.empty()) simulation_.set_look(simulation_.look().with(split.look));
}

void History::apply_and_record(const Command& command, Gesture gesture) {
  const UndoPoint* latest = undos_.next(UndoStack::Direction::undo);
  const bool continues =
      gesture != 0 && gesture == gesture_ && latest != nullptr && latest->position;
  std::optional<UndoPoint> before;
  if (!continues) before = undo_point(label_of(command, simulation_.model()));

  const std::uint64_t epoch = simulation_.epoch();
  Look look = uses_tool(command) ? simulation_.look() : Look();
  simulation_.prefer_device(std::nullopt);
  simulation_.apply(command);
  if (simulation_.epoch() == epoch) {
    record(command, world().step, std::move(look));
  } else if (std::holds_alternative<Resume>(command)) {
    begin_timeline(command);
  } else {
    begin_timeline(Open{simulation_.scene_without_look()});
  }
  if (simulation_.epoch() != epoch) {
    brush_is_live_ = false;
    hear_from(world().step);
  }
  if (std::holds_alternative<HoldBrush>(command)) brush_is_live_ = true;
  apply_idle_brush();
  if (before) push_undo(std::move(*before), gesture);
  keep_within_budget();
}

void History::use_engine(Backend backend, Neighbors neighbors) {
  UndoPoint before = undo_point("Engine");
  EngineOptions options = simulation_.options();
  options.backend = backend;
  options.neighbors = neighbors;
  simulation_.reconfigure(options);
  simulation_.prefer_device(std::nullopt);
  chosen_neighbors_ = neighbors;
  record_engine(world().step);
  push_undo(std::move(before));
}

void History::use_neighbors(std::optional<Neighbors> neighbors) {
  EngineOptions options = simulation_.options();
  if (!neighbors || neighbors == options.neighbors) return;
  options.neighbors = *neighbors;
  simulation_.reconfigure(options);
}

/// Unless the user holds a brush, the world gets the idle one. So a recording that is cut off in
/// mid-stroke does not press its brush forever.
void History::apply_idle_brush() {
  if (brush_is_live_ || world().brush == idle_brush_) return;
  simulation_.apply(HoldBrush{idle_brush_});
  record(HoldBrush{idle_brush_}, world().step);
}

void History::step() {
  const std::uint64_t from = world().step;
  const bool replays = from < timeline_.last_step();
  simulation_.prefer_device(replays ? recorded_engine().device : std::nullopt);
  if (!replays) apply_idle_brush();
  record_inputs(replays);
  simulation_.step();

  const CancellationScope uninterrupted(nullptr);
  // Only now is the device known, since an event that changes the particle count can switch the
  // automatic backend.
  if (const std::optional<Device> recorded = recorded_engine().device;
      recorded != simulation_.device()) {
    if (!replays) record_engine(from);
    if (replays && recorded) warn_of_other_device(*recorded);
  }
  timeline_.extend_to(world().step);
  apply_due_commands();
  const double seconds_since_checkpoint = simulation_.stepping_seconds() - stepped_at_checkpoint_;
  if (limits_.checkpoint_seconds == 0 ||
      seconds_since_checkpoint >=
          std::max(limits_.checkpoint_seconds, stepping_per_copy * checkpoint_cost_.count()))
    keep_checkpoint();
}

void History::apply_due_commands() {
  while (applied_ < timeline_.size() && timeline_[applied_]->stamped.step <= world().step) {
    const StampedCommand& next = timeline_[applied_++]->stamped;
    use_neighbors(next.engine.neighbors);
    simulation_.replay(next.command, next.look);
  }
}

void History::warn_of_other_device(const Device& recorded) {
  const std::string gpu = recorded.gpu.value_or("");
  if (!missing_gpus_.insert(gpu).second) return;
  warnings_.push_back(fmt::format(
      "from step {} the recording was made on the GPU \"{}\", which is not available; {} replays "
      "it with other rounding, so the world will drift away from what was recorded",
      timeline_[applied_ - 1]->stamped.step, gpu, simulation_.device().gpu.value_or("the CPU")));
}

/// Goes to the state that `opening` gives, which includes the entries up to `last_applied`.
void History::restore(const Entry& last_applied, const Command& opening) {
  simulation_.replay(opening);
  use_neighbors(last_applied.stamped.engine.neighbors);
  simulation_.rename(opened_->name);
  simulation_.set_lesson(opened_->lesson);
  applied_ = last_applied.index + 1;
  stepped_at_checkpoint_ = simulation_.stepping_seconds();
}

void History::seek(std::uint64_t step) {
  step = std::clamp(step, timeline_.first_step(), timeline_.last_step());
  const Checkpoint* checkpoint = checkpoints_.before(step);
  const std::uint64_t nearest = checkpoint != nullptr ? checkpoint->step() : timeline_.first_step();
  const bool on_the_way = applied_ > 0 && world().step >= nearest && world().step <= step;
  if (!on_the_way && checkpoint != nullptr) {
    restore(*checkpoint->last_applied.lock(), Resume{checkpoint->moment});
  } else if (!on_the_way) {
    restore(*timeline_[0], timeline_[0]->stamped.command);
  }
  apply_due_commands();
  brush_is_live_ = false;
  gesture_ = 0;
  goal_ = step;
  inputs_ = {};  // The steps of a seek record nothing.
}

void History::run_to(std::uint64_t step) {
  seek(step);
  goal_ = std::max(step, timeline_.first_step());
}

void History::catch_up(Seconds patience) {
  const auto began = std::chrono::steady_clock::now();
  try {
    while (goal_ && *goal_ > world().step &&
           Seconds(std::chrono::steady_clock::now() - began) < patience)
      step();
  } catch (const Canceled&) {
    throw;
  } catch (const DeviceFailure&) {
    throw;
  } catch (...) {
    cancel_seek();  // The same step would only fail again.
    throw;
  }
  if (goal_ == world().step) goal_.reset();
}

void History::recover_from(const DeviceFailure& failure) {
  if (simulation_.backend() != Backend::gpu) throw std::runtime_error(failure.what());
  simulation_.give_up_gpu(failure);
  applied_ = 0;
  seek(goal_.value_or(world().step));
}

UndoPoint History::undo_point(std::string label) {
  // In the middle of a seek, the user thinks of its goal as the present.
  const std::uint64_t step = goal_.value_or(world().step);
  Position position{timeline_.last(),
                    timeline_.last_step(),
                    step,
                    opened_,
                    simulation_.options().backend,
                    chosen_neighbors_,
                    simulation_.automation().signals};
  // A world on the GPU stays there, so that a stroke does not begin with a download.
  if (step == world().step && !world().particles.on_device() &&
      simulation_.state_bytes() <= budget() / 4) {
    position.moment = simulation_.copy_moment();
    position.entries_in_moment = timeline_.entries_until(step);
  } else if (const Checkpoint* checkpoint = checkpoints_.before(step)) {
    position.moment = checkpoint->moment;
    position.entries_in_moment = checkpoint->last_applied.lock()->index + 1;
  }
  return {std::move(label), simulation_.look(), simulation_.automation().tracks,
          std::move(position)};
}

UndoPoint History::look_point(std::string label) const {
  return {std::move(label), simulation_.look(), simulation_.automation().tracks, std::nullopt};
}

void History::push_undo(UndoPoint before, Gesture gesture) {
  undos_.push(std::move(before));
  gesture_ = gesture;
  keep_within_budget();
}

void History::undo_or_redo(UndoStack::Direction direction) {
  const UndoPoint* target = undos_.next(direction);
  if (target == nullptr) return;
  UndoPoint here = look_point(target->label);
  if (target->position) {
    here = undo_point(target->label);
    const std::size_t applied = applied_;
    switch_to(*target->position);
    try {
      seek(target->position->step);
    } catch (const std::exception&) {
      switch_to(here.position.value());
      applied_ = applied;
      throw;
    }
    simulation_.ask_for_backend(target->position->backend);
  }
  simulation_.set_look(target->look);
  simulation_.set_tracks(target->tracks);
  gesture_ = 0;
  undos_.move(direction, std::move(here));
  keep_within_budget();
}

void History::switch_to(const Position& position) {
  timeline_.switch_to(position.last, position.end);
  checkpoints_.reassign_to(timeline_);
  if (position.moment) checkpoints_.add(timeline_[position.entries_in_moment - 1], position.moment);
  applied_ = 0;  // The world is not on this timeline yet.
  opened_ = position.opened;
  simulation_.signals() = position.signals;
  chosen_neighbors_ = position.neighbors;
}

std::size_t History::budget() const {
  constexpr std::size_t besides_particles = 1U << 20U;
  const std::size_t for_worlds =
      limits_.min_worlds * (simulation_.state_bytes() + besides_particles);
  return for_worlds <= limits_.bytes
             ? limits_.bytes
             : std::max(limits_.bytes, std::min(for_worlds, available_memory() / 4));
}

void History::keep_checkpoint() {
  simulation_.finish();
  stepped_at_checkpoint_ = simulation_.stepping_seconds();
  if (simulation_.state_bytes() > budget() / 2) return;
  const auto began = std::chrono::steady_clock::now();
  checkpoints_.add(timeline_[applied_ - 1], simulation_.copy_moment());
  keep_within_budget();
  // One copy that the system interrupted must not leave a long gap.
  const Seconds cost = std::chrono::steady_clock::now() - began;
  checkpoint_cost_ =
      checkpoint_cost_ > Seconds::zero() ? std::min(cost, 2 * checkpoint_cost_) : cost;
}

/// Commands may take half of the budget and the undo points' worlds a quarter. Checkpoints get the
/// rest.
void History::keep_within_budget() {
  const bool at_end = applied_ == timeline_.size() && world().step == timeline_.last_step();
  if (at_end && timeline_.last()->bytes_since_start > limits_.bytes / 2)
    begin_timeline(Resume{simulation_.copy_moment()});
  while (timeline_.bytes() > limits_.bytes / 2) {
    if (!undos_.forget_oldest()) break;
  }
  const std::size_t bytes = budget();
  undos_.limit_worlds(bytes / 4);
  const std::size_t taken = std::min(bytes, timeline_.bytes() + undos_.world_bytes());
  checkpoints_.thin_out(bytes - taken, timeline_.first_step(), world().step);
}

void History::forget_undos() {
  undos_ = {};
  checkpoints_.reassign_to(timeline_);
}

void History::set_budget(std::size_t bytes) {
  limits_.bytes = bytes;
  keep_within_budget();
}

void History::mark_saved(OpenedScene opened) {
  simulation_.rename(opened.name);
  opened.lesson = opened_->lesson;
  *opened_ = std::move(opened);
}

void History::set_lesson(Lesson lesson) {
  simulation_.set_lesson(lesson);
  opened_->lesson = std::move(lesson);
}

History::Outline History::outline() const {
  const auto label = [&](UndoStack::Direction direction) {
    const UndoPoint* point = undos_.next(direction);
    return point != nullptr ? std::optional(point->label) : std::nullopt;
  };
  return {timeline_.first_step(),
          timeline_.last_step(),
          timeline_.marks(),
          label(UndoStack::Direction::undo),
          label(UndoStack::Direction::redo),
          timeline_.revision()};
}

}  // namespace motes

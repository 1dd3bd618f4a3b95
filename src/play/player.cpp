#include "play/player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "play/documents.hpp"

namespace motes {
namespace {

/// A seek looks for a newer one, and shows how far it has come, this often.
constexpr std::chrono::milliseconds seek_slice{200};
/// How many steps before a seek's goal are shown, for their trails.
constexpr std::uint64_t steps_of_trails = 90;
/// While a sample is pending, the player looks this often whether the sampler has rested.
constexpr std::chrono::milliseconds sample_retry{25};

bool leaves_trails(const History& history) {
  return history.world().params["view.trail"].number() > 0 ||
         find_track(history.scene().tracks, "view.trail") != nullptr;
}

/// An edit may have selected another variant of the model, with other parameters.
Params baseline_for(const OpenedScene& opened, const Model& model) {
  const bool is_same_variant = &opened.baseline.table() == &model.info().params;
  return is_same_variant ? opened.baseline : carried_over(opened.baseline, model);
}

std::string device_text(const Simulation& simulation) {
  if (const auto gpu = simulation.device().gpu) return *gpu;
  return fmt::format("{}, {} thread{}", simulation.simd(), simulation.threads(),
                     simulation.threads() == 1 ? "" : "s");
}

}  // namespace

Player::Player(const Document& document, EngineOptions options, Hooks hooks, HistoryLimits limits)
    : hooks_(std::move(hooks)), history_(document, std::move(options), limits) {
  publish();
}

Player::Clock::time_point Player::pump(Clock::time_point now) {
  const std::uint64_t played = played_;
  bool worked = run_tasks();
  const auto due = step_due();
  if (const State current = state();
      current == State::seeking || current == State::drawing_trails) {
    worked = continue_seek() || worked;
  } else if (due && *due <= now && played_ == played) {
    play_step(now);
    frame_skipped_ = !worked && played_ != played && may_skip_frame(now);
    if (frame_skipped_) return now;
    worked = true;
  }
  if (worked || frame_skipped_) {
    attempt([this] { publish(); });
    return now;
  }
  const Clock::time_point next = due.value_or(Clock::time_point::max());
  if (!sample_pending_) return next;
  request_sample();
  return std::min(next, now + sample_retry);
}

void Player::flush() {
  while (true) {
    const bool ran_tasks = run_tasks();
    // Nobody is taking frames meanwhile, so the steps for trails are not shown.
    if (trails_until_) history_.seek(*std::exchange(trails_until_, std::nullopt));
    update_state();
    if (state() == State::seeking) {
      continue_seek();
    } else if (!ran_tasks) {
      break;
    }
  }
  attempt([this] { publish(); });
  if (history_.goal()) flush();  // The GPU has failed, and the CPU replays its steps.
}

/// Runs the tasks that are waiting, up to one that begins a seek or takes a step. Returns whether
/// there is anything new to show.
bool Player::run_tasks() {
  bool cancels_seek = false;
  std::size_t waiting = 0;
  {
    const std::lock_guard lock(mutex_);
    cancellation_.reset();
    work_began_ = Clock::now();
    cancels_seek = is_seeking() && (cancels_seek_ || halted_);
    cancels_seek_ = false;
    waiting = tasks_.size();  // Those that come later wait, so that steps get their turn.
  }
  if (cancels_seek) {
    history_.cancel_seek();
    trails_until_.reset();
  }
  update_state();
  bool ran = false;
  for (const std::uint64_t played = played_; waiting > 0 && played_ == played; --waiting) {
    std::optional<Task> task = next_task();
    if (!task) break;
    attempt_task(std::move(*task));
    update_state();
    ran = true;
  }
  return ran || cancels_seek;
}

std::optional<Player::Task> Player::next_task() {
  const std::lock_guard lock(mutex_);
  if (tasks_.empty()) return std::nullopt;
  auto next = tasks_.begin();
  if (is_seeking()) {
    next = std::ranges::find_if(
        tasks_, [](const Task& task) { return task.urgency != Urgency::background; });
    if (next == tasks_.end() || next->urgency != Urgency::ends_seeking) return std::nullopt;
  }
  Task task = std::move(*next);
  tasks_.erase(next);
  task_unpublished_ = true;
  return task;
}

void Player::attempt_task(Task task) {
  const std::uint64_t step = history_.world().step;
  const Outcome outcome = attempt([&] { run(task); });
  if (outcome == Outcome::done && task.on_done) done_.push_back(std::move(task.on_done));
  if (outcome != Outcome::lost_with_gpu) return;
  // A step that was counted before the failure showed is among those that the CPU replays.
  if (std::holds_alternative<SingleStep>(task.work) && history_.goal() > step) return;
  const std::lock_guard lock(mutex_);
  tasks_.push_front(std::move(task));
}

void Player::run(const Task& task) {
  if (const auto* seek = std::get_if<Seek>(&task.work)) return begin_seek(*seek);
  if (std::holds_alternative<SingleStep>(task.work)) return take_single_step();
  if (trails_until_) history_.seek(*std::exchange(trails_until_, std::nullopt));
  std::get<Job>(task.work)(history_);
}

void Player::begin_seek(Seek seek) {
  const std::uint64_t step = std::min(seek.step, history_.timeline().last_step());
  const bool shows_trails = seek.with_trails && leaves_trails(history_);
  trails_until_.reset();
  history_.seek(shows_trails ? start_of_trails(history_, step, steps_of_trails) : step);
  if (shows_trails) trails_until_ = step;
}

/// Returns false if it has to wait for the display to take frames.
bool Player::continue_seek() {
  bool task_waits = false;
  {
    const std::lock_guard lock(mutex_);
    if (halted_) return true;  // The next `pump` gives the seek up.
    task_waits = !tasks_.empty();
    if (state_ == State::drawing_trails && !task_waits && !has_room_for_frame()) return false;
  }
  const Outcome outcome = attempt([&] {
    if (trails_until_ && task_waits) history_.seek(*std::exchange(trails_until_, std::nullopt));
    const CancellationScope scope(&cancellation_);
    if (history_.goal()) return history_.catch_up(seek_slice);
    history_.step();
  });
  if (outcome == Outcome::failed) trails_until_.reset();
  update_state();
  return true;
}

void Player::update_state() {
  if (!history_.goal() && trails_until_ && *trails_until_ <= history_.world().step)
    trails_until_.reset();
  const std::lock_guard lock(mutex_);
  if (history_.goal()) {
    state_ = State::seeking;
  } else if (trails_until_) {
    state_ = State::drawing_trails;
  } else {
    state_ = wants_to_play_ ? State::playing : State::paused;
  }
}

/// Empty while no step may be taken.
std::optional<Player::Clock::time_point> Player::step_due() const {
  const std::lock_guard lock(mutex_);
  const bool may_step = state_ == State::playing && wants_to_play_ && !requests_.wait &&
                        played_ != hooks_.steps && has_room_for_frame();
  return may_step ? std::optional(clock_.due()) : std::nullopt;
}

void Player::play_step(Clock::time_point now) {
  {
    const std::lock_guard lock(mutex_);
    clock_.stepped(now, speed_ * history_.simulation().model().info().steps_per_second);
  }
  if (attempt([this] { take_step(); }) == Outcome::failed) set_playing(false);
}

void Player::take_step() {
  {
    const std::lock_guard lock(mutex_);
    if (halted_ || played_ == hooks_.steps) return;
    history_.set_idle_brush(requests_.idle_brush);
    history_.set_live_inputs(requests_.inputs);
  }
  {
    const CancellationScope scope(&cancellation_);
    history_.step();
  }
  ++played_;
  if (hooks_.after_step) hooks_.after_step(history_);
}

/// A step that makes way for an edit is taken again after it.
void Player::take_single_step() {
  try {
    take_step();
  } catch (const Canceled&) {
    const std::lock_guard lock(mutex_);
    const auto waits = [&](Urgency urgency) {
      return std::ranges::count(tasks_, urgency, &Task::urgency) > 0;
    };
    if (waits(Urgency::prompt) && !waits(Urgency::ends_seeking)) tasks_.push_back({SingleStep{}});
  }
}

Player::Outcome Player::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const Canceled&) {
    return Outcome::canceled;
  } catch (const DeviceFailure& failure) {
    const Outcome recovery = attempt([&] { history_.recover_from(failure); });
    return recovery == Outcome::done ? Outcome::lost_with_gpu : recovery;
  } catch (const std::exception& error) {
    const std::lock_guard lock(mutex_);
    update_.errors.emplace_back(error.what());
    return Outcome::failed;
  }
  return Outcome::done;
}

/// Copying frames that nobody takes would slow a run that is going flat out.
bool Player::may_skip_frame(Clock::time_point now) const {
  const std::lock_guard lock(mutex_);
  return clock_.due() <= now && !update_.frames.empty() && !requests_.every_frame &&
         !leaves_trails(history_);
}

/// Trails need every step's frame. If too many wait, stepping waits for the display, so that a slow
/// one slows simulated time and not the panels.
bool Player::has_room_for_frame() const {
  const double room = state_ == State::drawing_trails ? 8 : std::clamp(2 * speed_, 2.0, 8.0);
  return static_cast<double>(update_.frames.size()) < room;
}

/// A sample costs a copy of the world, so none is taken while the sampler rests. It stays pending
/// instead, so that the last state is always measured.
void Player::request_sample() {
  sample_pending_ = false;
  {
    const std::lock_guard lock(mutex_);
    if (!requests_.measures || halted_ || state_ == State::seeking) return;
  }
  if (!sampler_) sampler_.emplace(sampler_hooks());
  sample_pending_ = !sampler_->is_rested();
  if (sample_pending_) return;
  attempt([this] {
    sampler_->measure(history_.simulation().copy_moment(), history_.timeline().revision());
  });
}

Sampler::Hooks Player::sampler_hooks() {
  const auto add = [this](auto& list, auto entry) {
    {
      const std::lock_guard lock(mutex_);
      list.push_back(std::move(entry));
    }
    if (hooks_.on_update) hooks_.on_update();
  };
  return {.on_sample = [=, this](Sample sample) { add(update_.samples, std::move(sample)); },
          .on_error = [=, this](const std::string& error) { add(update_.errors, error); }};
}

void Player::publish() {
  frame_skipped_ = false;
  Simulation& simulation = history_.simulation();
  const auto frame = simulation.frame();
  frame->played = played_;
  Status status{.scene = simulation.shared_scene(),
                .baseline = baseline_for(*history_.opened(), simulation.model()),
                .opened = history_.opened(),
                .file = history_.opened()->file,
                .timeline = history_.outline(),
                .seeking = trails_until_ ? trails_until_ : history_.goal(),
                .options = simulation.options(),
                .backend = simulation.backend(),
                .device_label = device_text(simulation),
                .gpu_failure = simulation.gpu_failure(),
                .steps_taken = simulation.steps_taken(),
                .stepping_seconds = simulation.stepping_seconds(),
                .finished = played_ == hooks_.steps,
                .automation = std::make_shared<Automation>(simulation.automation()),
                .driven = simulation.tracks().readings(simulation.world().params, frame->step),
                .reads_controllers = simulation.tracks().reads_controllers(),
                .track_problem = simulation.track_problem()};
  {
    const std::lock_guard lock(mutex_);
    auto& frames = update_.frames;
    const bool keeps_previous =
        !frames.empty() && ((leaves_trails(history_) && frames.back()->step + 1 == frame->step) ||
                            (requests_.every_frame && frames.back()->played != played_));
    if (!frames.empty() && !keeps_previous) frames.pop_back();
    frames.push_back(frame);
    update_.status = std::move(status);
    std::ranges::move(history_.take_warnings(), std::back_inserter(update_.warnings));
    std::ranges::move(std::exchange(done_, {}), std::back_inserter(update_.done));
    task_unpublished_ = false;
  }
  if (hooks_.on_update) hooks_.on_update();
  request_sample();
}

}  // namespace motes

#include "play/player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <utility>

namespace motes {
namespace {

/// Trails need every step's frame. If this many wait, stepping waits for the display, so that a
/// slow one slows simulated time and not the panels.
double most_waiting_frames(double speed) { return std::clamp(2 * speed, 2.0, 8.0); }

/// A seek looks for a newer one, and shows how far it has come, this often.
constexpr std::chrono::milliseconds seek_slice{200};
constexpr std::uint64_t trail_run_up = 90;
constexpr std::chrono::milliseconds shortest_sample_gap{50};
/// Measuring for the plots gets one part in so many of the time.
constexpr int time_per_measuring = 12;

bool leaves_trails(const History& history) {
  return history.world().params["view.trail"].number() > 0;
}

std::string device_of(const Simulation& simulation) {
  if (simulation.backend() == Backend::gpu) return simulation.options().gpu->renderer();
  return fmt::format("{}, {} thread{}", simulation.simd(), simulation.threads(),
                     simulation.threads() == 1 ? "" : "s");
}

}  // namespace

Player::Player(const Document& document, EngineOptions options, Hooks hooks, HistoryLimits limits)
    : hooks_(std::move(hooks)) {
  std::promise<void> starting;
  std::future<void> started = starting.get_future();
  // The simulation lives and dies on the thread, where its GL context is current.
  thread_ = std::thread([&, this, starting = std::move(starting)]() mutable {
    std::optional<History> history;
    try {
      publish(history.emplace(document, std::move(options), limits));
      starting.set_value();
    } catch (...) {
      history.reset();
      starting.set_exception(std::current_exception());
    }
    if (history) work(*history);
    history.reset();
    if (hooks_.on_exit) hooks_.on_exit();
  });
  try {
    started.get();
  } catch (...) {
    thread_.join();
    throw;
  }
}

Player::~Player() {
  {
    const std::lock_guard lock(mutex_);
    quitting_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Player::post(Job job) {
  const std::lock_guard lock(mutex_);
  jobs_.emplace_back(std::move(job));
  wake_.notify_one();
}

void Player::post(Job job, std::function<void()> done) {
  post([this, job = std::move(job), done = std::move(done)](History& history) {
    job(history);
    done_.push_back(done);
  });
}

void Player::send(Command command, History::Gesture gesture) {
  post([command = std::move(command), gesture](History& history) {
    history.apply(command, gesture);
  });
}

void Player::call(const Job& job) {
  const auto task = std::make_shared<std::packaged_task<void(History&)>>(job);
  std::future<void> done = task->get_future();
  post([task](History& history) { (*task)(history); });
  done.get();
}

void Player::seek(std::uint64_t step, bool with_trails) {
  const std::lock_guard lock(mutex_);
  playing_ = false;
  if (!jobs_.empty() && std::holds_alternative<Seek>(jobs_.back())) jobs_.pop_back();
  jobs_.emplace_back(Seek{step, with_trails});
  wake_.notify_one();
}

void Player::give_up() {
  const std::lock_guard lock(mutex_);
  giving_up_ = true;
  jobs_.emplace_back([](History&) {});  // For a frame that shows it.
  wake_.notify_one();
}

void Player::halt() {
  const std::lock_guard lock(mutex_);
  playing_ = false;
  halting_ = true;
  wake_.notify_one();
}

void Player::set_playing(bool playing) {
  const std::lock_guard lock(mutex_);
  playing_ = playing;
  clock_.restart(Clock::now());
  wake_.notify_one();
}

bool Player::playing() const {
  const std::lock_guard lock(mutex_);
  return playing_;
}

void Player::step_once() {
  set_playing(false);
  post([this](History& history) { take_step(history); });
}

void Player::set_speed(double speed) {
  const std::lock_guard lock(mutex_);
  speed_ = speed;
  clock_.restart(Clock::now());
  wake_.notify_one();
}

void Player::set_wishes(Wishes wishes) {
  const std::lock_guard lock(mutex_);
  const Wishes before = std::exchange(wishes_, wishes);
  // An empty job brings a first sample, even while paused.
  if (wishes.measures && !before.measures) jobs_.emplace_back([](History&) {});
  if (wishes != before) wake_.notify_one();
}

bool Player::busy() const {
  const std::lock_guard lock(mutex_);
  return !jobs_.empty();
}

Player::News Player::take_news() {
  const std::lock_guard lock(mutex_);
  if (news_.status && (!jobs_.empty() || working_on_jobs_)) news_.status->current = false;
  wake_.notify_one();
  return std::exchange(news_, {});
}

bool Player::has_room() const {
  return static_cast<double>(news_.frames.size()) < most_waiting_frames(trails_until_ ? 4 : speed_);
}

bool Player::may_step() const {
  return playing_ && !wishes_.wait && played_ != hooks_.steps && has_room();
}

void Player::take_step(History& history) {
  if (played_ == hooks_.steps) return;
  history.step();
  ++played_;
  if (hooks_.after_step) hooks_.after_step(history);
}

bool Player::attempt(const Job& job, History& history) {
  try {
    job(history);
    return true;
  } catch (const std::exception& error) {
    const std::lock_guard lock(mutex_);
    news_.errors.emplace_back(error.what());
    return false;
  }
}

std::optional<Player::Sample> Player::sample(History& history) {
  {
    const std::lock_guard lock(mutex_);
    if (!wishes_.measures || history.goal() || (playing_ && Clock::now() < sample_due_))
      return std::nullopt;
  }
  const auto began = Clock::now();
  Sample taken{history.outline().revision, history.world().step, history.simulation().measure()};
  sample_due_ = began + std::max<Clock::duration>(shortest_sample_gap,
                                                  time_per_measuring * (Clock::now() - began));
  return taken;
}

void Player::publish(History& history) {
  Simulation& simulation = history.simulation();
  const auto frame = simulation.frame();
  frame->played = played_;
  Status status{simulation.scene(),
                history.origin()->baseline,
                history.origin(),
                history.outline(),
                trails_until_ ? trails_until_ : history.goal(),
                simulation.options(),
                simulation.backend(),
                device_of(simulation),
                simulation.steps_taken(),
                simulation.stepping_seconds(),
                true,
                played_ == hooks_.steps};
  auto measured = sample(history);
  {
    const std::lock_guard lock(mutex_);
    auto& frames = news_.frames;
    const bool needed =
        !frames.empty() && ((leaves_trails(history) && frames.back()->step + 1 == frame->step) ||
                            (wishes_.every_frame && frames.back()->played != played_));
    if (!frames.empty() && !needed) frames.pop_back();
    frames.push_back(frame);
    news_.status = std::move(status);
    if (measured) news_.samples.push_back(std::move(*measured));
    news_.done.insert(news_.done.end(), done_.begin(), done_.end());
    done_.clear();
    working_on_jobs_ = false;
  }
  if (hooks_.on_news) hooks_.on_news();
}

/// Runs the jobs that were waiting, up to one that sets out on a seek or takes a step.
void Player::run_jobs(History& history) {
  const std::uint64_t played = played_;
  std::unique_lock lock(mutex_);
  for (std::size_t left = jobs_.size();
       left > 0 && !next_is_seek() && !history.goal() && played_ == played; --left) {
    const Job job = std::get<Job>(std::move(jobs_.front()));
    jobs_.pop_front();
    working_on_jobs_ = true;
    lock.unlock();
    attempt(job, history);
    lock.lock();
  }
}

/// Does a slice of the seek that is under way, or of a new one.
void Player::pursue(History& history, std::optional<Seek> seek, bool hurry) {
  if (seek) {
    const std::uint64_t step = std::min(seek->step, history.outline().end);
    const bool shown = seek->with_trails && leaves_trails(history);
    trails_until_ = shown ? std::optional(step) : std::nullopt;
    history.seek(shown ? history.run_up_to(step, trail_run_up) : step);
  }
  if (trails_until_ && hurry) history.seek(*std::exchange(trails_until_, std::nullopt));
  const std::optional<std::uint64_t> until = std::exchange(trails_until_, std::nullopt);
  if (history.goal()) {
    history.catch_up(seek_slice);
  } else if (until > history.world().step) {
    history.step();
  }
  if (until > history.world().step) trails_until_ = until;
}

void Player::work(History& history) {
  std::unique_lock lock(mutex_);
  bool unpublished = false;
  while (!quitting_) {
    if (std::exchange(giving_up_, false) || halting_) {
      history.give_up();
      trails_until_.reset();
    }
    const auto now = Clock::now();
    std::optional<Seek> seek;
    if (next_is_seek()) {
      seek = std::get<Seek>(jobs_.front());
      jobs_.pop_front();
      working_on_jobs_ = true;
    }
    const bool has_jobs = !jobs_.empty();
    const bool seeking = seek || history.goal() || (trails_until_ && (has_jobs || has_room()));
    const bool may = !seeking && !trails_until_ && may_step();
    const bool step_due = may && now >= clock_.due();
    if (!has_jobs && !seeking && !step_due && !unpublished) {
      may ? void(wake_.wait_until(lock, clock_.due())) : wake_.wait(lock);
      continue;
    }

    if (step_due)
      clock_.stepped(now, speed_ * history.simulation().model().info().steps_per_second);
    // Copying frames that nobody takes would slow a run that is going flat out.
    unpublished = step_due && !has_jobs && clock_.due() <= now && !news_.frames.empty() &&
                  !wishes_.every_frame && !leaves_trails(history);
    lock.unlock();

    const std::uint64_t played = played_;
    if (!seeking) run_jobs(history);
    if (seeking || history.goal()) {
      attempt([&](History& each) { pursue(each, seek, has_jobs); }, history);
    } else if (step_due && played_ == played &&
               !attempt([this](History& each) { take_step(each); }, history)) {
      set_playing(false);
    }
    if (!unpublished) attempt([this](History& each) { publish(each); }, history);
    lock.lock();
  }
}

}  // namespace motes

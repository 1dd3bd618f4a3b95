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

bool leaves_trails(const Simulation& simulation) {
  return simulation.world().params["view.trail"].number() > 0;
}

std::string device_of(const Simulation& simulation) {
  if (simulation.backend() == Backend::gpu) return simulation.options().gpu->renderer();
  return fmt::format("{}, {} thread{}", simulation.simd(), simulation.threads(),
                     simulation.threads() == 1 ? "" : "s");
}

}  // namespace

Player::Player(Scene scene, EngineOptions options, Hooks hooks) : hooks_(std::move(hooks)) {
  std::promise<void> starting;
  std::future<void> started = starting.get_future();
  // The simulation lives and dies on the thread, where its GL context is current.
  thread_ = std::thread([&, this, starting = std::move(starting)]() mutable {
    std::optional<Simulation> simulation;
    try {
      publish(simulation.emplace(std::move(scene), std::move(options)));
      starting.set_value();
    } catch (...) {
      simulation.reset();
      starting.set_exception(std::current_exception());
    }
    if (simulation) work(*simulation);
    simulation.reset();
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
  jobs_.push_back(std::move(job));
  wake_.notify_one();
}

void Player::post(Job job, std::function<void()> done) {
  post([this, job = std::move(job), done = std::move(done)](Simulation& simulation) {
    job(simulation);
    done_.push_back(done);
  });
}

void Player::send(Command command) {
  post([command = std::move(command)](Simulation& simulation) { simulation.apply(command); });
}

void Player::call(const Job& job) {
  const auto task = std::make_shared<std::packaged_task<void(Simulation&)>>(job);
  std::future<void> done = task->get_future();
  post([task](Simulation& simulation) { (*task)(simulation); });
  done.get();
}

void Player::set_playing(bool playing) {
  const std::lock_guard lock(mutex_);
  playing_ = playing;
  clock_.restart(StepClock::Clock::now());
  wake_.notify_one();
}

bool Player::playing() const {
  const std::lock_guard lock(mutex_);
  return playing_;
}

void Player::step_once() {
  set_playing(false);
  post([this](Simulation& simulation) { take_step(simulation); });
}

void Player::set_speed(double speed) {
  const std::lock_guard lock(mutex_);
  speed_ = speed;
  clock_.restart(StepClock::Clock::now());
  wake_.notify_one();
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

bool Player::may_step(const Simulation& simulation) const {
  return playing_ && simulation.steps_taken() != hooks_.steps &&
         static_cast<double>(news_.frames.size()) < most_waiting_frames(speed_);
}

void Player::take_step(Simulation& simulation) const {
  if (simulation.steps_taken() == hooks_.steps) return;
  simulation.step();
  if (hooks_.after_step) hooks_.after_step(simulation);
}

bool Player::attempt(const Job& job, Simulation& simulation) {
  try {
    job(simulation);
    return true;
  } catch (const std::exception& error) {
    const std::lock_guard lock(mutex_);
    news_.errors.emplace_back(error.what());
    return false;
  }
}

void Player::publish(Simulation& simulation) {
  auto frame = simulation.frame();
  Status status{simulation.scene(),
                simulation.options(),
                simulation.backend(),
                device_of(simulation),
                simulation.steps_taken(),
                simulation.stepping_seconds(),
                true,
                simulation.steps_taken() == hooks_.steps};
  {
    const std::lock_guard lock(mutex_);
    auto& frames = news_.frames;
    if (!frames.empty() && (!leaves_trails(simulation) || frames.back()->step + 1 != frame->step))
      frames.pop_back();
    frames.push_back(std::move(frame));
    news_.status = std::move(status);
    news_.done.insert(news_.done.end(), done_.begin(), done_.end());
    done_.clear();
    working_on_jobs_ = false;
  }
  if (hooks_.on_news) hooks_.on_news();
}

void Player::work(Simulation& simulation) {
  std::unique_lock lock(mutex_);
  bool unpublished = false;
  while (!quitting_) {
    const auto now = StepClock::Clock::now();
    const bool step_due = may_step(simulation) && now >= clock_.due();
    if (jobs_.empty() && !step_due && !unpublished) {
      if (may_step(simulation)) {
        wake_.wait_until(lock, clock_.due());
      } else {
        wake_.wait(lock);
      }
      continue;
    }

    const std::deque<Job> jobs = std::exchange(jobs_, {});
    working_on_jobs_ = !jobs.empty();
    if (step_due) clock_.stepped(now, speed_ * simulation.model().info().steps_per_second);
    const bool hurrying = step_due && jobs.empty() && clock_.due() <= now && !news_.frames.empty();
    lock.unlock();

    for (const Job& job : jobs) attempt(job, simulation);
    if (step_due && !attempt([this](Simulation& each) { take_step(each); }, simulation))
      set_playing(false);
    // Copying frames that nobody takes would slow a run that is going flat out.
    unpublished = hurrying && !leaves_trails(simulation);
    if (!unpublished) attempt([this](Simulation& each) { publish(each); }, simulation);
    lock.lock();
  }
}

}  // namespace motes

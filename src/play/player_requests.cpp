// The side of Player that any thread may call. Nothing here touches the history.
#include <algorithm>
#include <utility>

#include "play/player.hpp"

namespace motes {
namespace {

/// A step gets this long to finish before it is abandoned for the user's sake. With less, dragging
/// a slider in a large scene would stop time.
constexpr std::chrono::milliseconds step_grace{500};

}  // namespace

void Player::notify() const {
  if (hooks_.on_request) hooks_.on_request();
}

void Player::interrupt_slow_work() { cancellation_.request_at(work_began_ + step_grace); }

void Player::interrupt() {
  const std::lock_guard lock(mutex_);
  interrupt_slow_work();
}

void Player::post(Job job, std::function<void()> done, Urgency urgency) {
  const std::lock_guard lock(mutex_);
  tasks_.push_back({std::move(job), std::move(done), urgency});
  if (urgency == Urgency::ends_seeking || (urgency == Urgency::prompt && !is_seeking()))
    interrupt_slow_work();
  notify();
}

void Player::send(Command command, History::Gesture gesture) {
  // A held brush acts only through steps, so abandoning one for it would defeat it.
  const Urgency urgency =
      std::holds_alternative<HoldBrush>(command) ? Urgency::patient : Urgency::prompt;
  post([command = std::move(command),
        gesture](History& history) { history.apply(command, gesture); },
       {}, urgency);
}

void Player::seek(std::uint64_t step, bool with_trails) {
  const std::lock_guard lock(mutex_);
  wants_to_play_ = false;
  if (!tasks_.empty() && std::holds_alternative<Seek>(tasks_.back().work)) tasks_.pop_back();
  tasks_.push_back({Seek{step, with_trails}, {}, Urgency::ends_seeking});
  interrupt_slow_work();
  notify();
}

void Player::cancel_seek() {
  const std::lock_guard lock(mutex_);
  cancels_seek_ = true;
  interrupt_slow_work();
  notify();
}

void Player::halt() {
  const std::lock_guard lock(mutex_);
  wants_to_play_ = false;
  halted_ = true;
  cancellation_.request();
  notify();
}

void Player::set_playing(bool playing) {
  const std::lock_guard lock(mutex_);
  if (wants_to_play_ && !playing && !is_seeking()) interrupt_slow_work();
  wants_to_play_ = playing && !halted_;
  clock_.restart();
  notify();
}

void Player::step_once() {
  set_playing(false);
  const std::lock_guard lock(mutex_);
  tasks_.push_back({SingleStep{}});
  notify();
}

void Player::set_speed(double speed) {
  const std::lock_guard lock(mutex_);
  speed_ = speed;
  clock_.restart();
  notify();
}

void Player::set_requests(const Requests& requests) {
  const std::lock_guard lock(mutex_);
  if (requests == requests_) return;
  // An empty job brings a first sample, even while paused.
  if (requests.measures && !requests_.measures)
    tasks_.push_back({Job([](History&) {}), {}, Urgency::background});
  requests_ = requests;
  notify();
}

Player::State Player::state() const {
  const std::lock_guard lock(mutex_);
  return state_;
}

bool Player::playing() const {
  const std::lock_guard lock(mutex_);
  return wants_to_play_;
}

double Player::speed() const {
  const std::lock_guard lock(mutex_);
  return speed_;
}

bool Player::busy() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(tasks_,
                             [](const Task& task) { return task.urgency >= Urgency::prompt; });
}

Player::Update Player::take_update() {
  const std::lock_guard lock(mutex_);
  if (update_.status && (!tasks_.empty() || task_unpublished_))
    update_.status->all_jobs_done = false;
  if (!update_.frames.empty()) notify();  // Stepping may have been waiting for room.
  return std::exchange(update_, {});
}

}  // namespace motes

#include "explore/variant_pool.hpp"

#include <algorithm>
#include <utility>

namespace motes {
namespace {

using Clock = StepClock::Clock;

constexpr std::chrono::milliseconds search_slice{8};
constexpr std::size_t max_waiting_frames = 4;
/// If no variant is lively, the search widens over this many draws, and then shows whatever it
/// gets.
constexpr std::uint64_t max_retries = 40;
/// A slot stays empty once this many variants could not even be created.
constexpr std::uint64_t max_failed_draws = 400;

}  // namespace

VariantPool::VariantPool(Scene parent, Variation variation, Random random, const Batch& known,
                         std::function<void()> on_update)
    : parent_(std::move(parent)),
      variation_(std::move(variation)),
      random_(random),
      on_update_(std::move(on_update)) {
  for (std::size_t i = 0; i < slot_count; ++i) slots_[i].known = known[i];
  const std::size_t threads = std::min(static_cast<std::size_t>(ThreadPool(0).size()), slot_count);
  for (std::size_t i = 0; i < threads; ++i) threads_.emplace_back([this] { work(); });
}

VariantPool::~VariantPool() {
  {
    const std::lock_guard lock(mutex_);
    quitting_ = true;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

std::array<VariantPool::Report, VariantPool::slot_count> VariantPool::take_reports(
    std::optional<std::size_t> watched) {
  const std::lock_guard lock(mutex_);
  watched_ = watched;
  std::array<Report, slot_count> reports;
  for (std::size_t i = 0; i < slot_count; ++i) {
    reports[i] = slots_[i].report;
    slots_[i].report.frames.clear();
  }
  wake_.notify_all();
  return reports;
}

void VariantPool::work() {
  std::unique_lock lock(mutex_);
  while (!quitting_) {
    std::optional<std::size_t> next;
    for (std::size_t i = 0; i < slot_count; ++i) {
      const Slot& slot = slots_[i];
      if (slot.busy || slot.report.frames.size() >= max_waiting_frames) continue;
      if (!next || slot.turn() < slots_[*next].turn()) next = i;
    }
    if (!next) {
      wake_.wait(lock);
    } else if (const Clock::time_point due = slots_[*next].clock.due(); due > Clock::now()) {
      wake_.wait_until(lock, due);
    } else {
      Slot& slot = slots_[*next];
      slot.busy = true;
      const bool watched = watched_ == next;
      lock.unlock();
      bool exhausted = false;
      try {
        advance(*next, watched);
      } catch (const std::exception&) {
        // The model refused the miniature, or there is no memory for it.
        reject(slot, Fate::lively);
        exhausted = slot.draws > max_failed_draws;
      }
      lock.lock();
      slot.busy = exhausted;  // A busy slot is never picked again.
      slot.last_run = Clock::now();
      if (slot.shown) {
        slot.clock.stepped(Clock::now(), parent_.model->info().steps_per_second);
      } else {
        slot.clock.restart();
      }
    }
  }
}

void VariantPool::advance(std::size_t index, bool watched) {
  Slot& slot = slots_[index];
  if (!slot.shown) search(index);
  if (!slot.shown) return;
  Trial& trial = *slot.trial;
  trial.step();
  if (trial.fate() != Fate::lively && !slot.stays && !watched) return reject(slot, trial.fate());
  const auto frame = trial.simulation().frame();
  {
    const std::lock_guard lock(mutex_);
    Report& report = slot.report;
    if (!report.scene) report.scene = trial.scene();
    if (frame->params["view.trail"].number() == 0) report.frames.clear();
    report.frames.push_back(frame);
    report.serial = slot.draws;
    report.fate = trial.fate();
  }
  on_update_();
}

void VariantPool::search(std::size_t index) {
  Slot& slot = slots_[index];
  if (!slot.trial) {
    const double retry_fraction = static_cast<double>(slot.draws) / max_retries;
    ++slot.draws;
    Variation wider = variation_;
    wider.distance = std::min(1.0, wider.distance * (1 + 2 * retry_fraction));
    slot.stays = slot.known || retry_fraction >= 1;
    const std::optional<Scene> known = std::exchange(slot.known, std::nullopt);
    slot.trial = std::make_unique<Trial>(
        known ? *known : variant_of(parent_, wider, random_.of(index).of(slot.draws)));
  }
  Trial& trial = *slot.trial;
  for (const auto until = Clock::now() + search_slice; !trial.decided() && Clock::now() < until;)
    trial.step();
  if (trial.fate() != Fate::lively && !slot.stays) return reject(slot, trial.fate());
  slot.shown = trial.decided();
}

void VariantPool::reject(Slot& slot, Fate fate) {
  slot.trial.reset();
  slot.shown = false;
  {
    const std::lock_guard lock(mutex_);
    slot.report = {.scene = {}, .frames = {}, .rejected = slot.report.rejected + 1, .fate = fate};
  }
  on_update_();
}

}  // namespace motes

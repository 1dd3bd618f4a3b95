#include "explore/nursery.hpp"

#include <algorithm>
#include <utility>

namespace motes {
namespace {

using Clock = StepClock::Clock;

constexpr std::chrono::milliseconds search_slice{8};
constexpr std::size_t most_waiting_frames = 4;
/// Round a dead parent, the search widens until it has drawn so many, and then shows what it gets.
constexpr std::uint64_t patient_draws = 40;
/// A place whose variants cannot even be made is left empty after so many.
constexpr std::uint64_t hopeless_draws = 400;

}  // namespace

Nursery::Nursery(Scene parent, Straying straying, Random random, const Litter& known,
                 std::function<void()> on_news)
    : parent_(std::move(parent)),
      straying_(std::move(straying)),
      random_(random),
      on_news_(std::move(on_news)) {
  for (std::size_t i = 0; i < places; ++i) places_[i].known = known[i];
  const std::size_t threads = std::min(static_cast<std::size_t>(ThreadPool(0).size()), places);
  for (std::size_t i = 0; i < threads; ++i) threads_.emplace_back([this] { work(); });
}

Nursery::~Nursery() {
  {
    const std::lock_guard lock(mutex_);
    quitting_ = true;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

std::array<Nursery::Report, Nursery::places> Nursery::take_reports(
    std::optional<std::size_t> watched) {
  const std::lock_guard lock(mutex_);
  watched_ = watched;
  std::array<Report, places> reports;
  for (std::size_t i = 0; i < places; ++i) {
    reports[i] = places_[i].report;
    places_[i].report.frames.clear();
  }
  wake_.notify_all();
  return reports;
}

void Nursery::work() {
  std::unique_lock lock(mutex_);
  while (!quitting_) {
    std::optional<std::size_t> next;
    for (std::size_t i = 0; i < places; ++i) {
      const Place& place = places_[i];
      if (place.busy || place.report.frames.size() >= most_waiting_frames) continue;
      if (!next || place.turn() < places_[*next].turn()) next = i;
    }
    if (!next) {
      wake_.wait(lock);
    } else if (const Clock::time_point due = places_[*next].clock.due(); due > Clock::now()) {
      wake_.wait_until(lock, due);
    } else {
      Place& place = places_[*next];
      place.busy = true;
      const bool watched = watched_ == next;
      lock.unlock();
      bool hopeless = false;
      try {
        tend(*next, watched);
      } catch (const std::exception&) {
        // The model refused the miniature, or there is no memory for it.
        reject(place, Fate::lively);
        hopeless = place.draws > hopeless_draws;
      }
      lock.lock();
      place.busy = hopeless;
      place.tended = Clock::now();
      if (place.shown) {
        place.clock.stepped(Clock::now(), parent_.model->info().steps_per_second);
      } else {
        place.clock.restart();
      }
    }
  }
}

void Nursery::tend(std::size_t index, bool watched) {
  Place& place = places_[index];
  if (!place.shown) search(index);
  if (!place.shown) return;
  Trial& trial = *place.trial;
  trial.step();
  if (trial.fate() != Fate::lively && !place.stays && !watched) return reject(place, trial.fate());
  const auto frame = trial.simulation().frame();
  {
    const std::lock_guard lock(mutex_);
    Report& report = place.report;
    if (!report.scene) report.scene = trial.scene();
    if (frame->params["view.trail"].number() == 0) report.frames.clear();
    report.frames.push_back(frame);
    report.serial = place.draws;
    report.fate = trial.fate();
  }
  on_news_();
}

void Nursery::search(std::size_t index) {
  Place& place = places_[index];
  if (!place.trial) {
    const double despair = static_cast<double>(place.draws++) / patient_draws;
    Straying wider = straying_;
    wider.distance = std::min(1.0, wider.distance * (1 + 2 * despair));
    place.stays = place.known || despair >= 1;
    const std::optional<Scene> known = std::exchange(place.known, std::nullopt);
    place.trial = std::make_unique<Trial>(
        known ? *known : variant_of(parent_, wider, random_.of(index).of(place.draws)));
  }
  Trial& trial = *place.trial;
  for (const auto until = Clock::now() + search_slice; !trial.decided() && Clock::now() < until;)
    trial.step();
  if (trial.fate() != Fate::lively && !place.stays) return reject(place, trial.fate());
  place.shown = trial.decided();
}

void Nursery::reject(Place& place, Fate fate) {
  place.trial.reset();
  place.shown = false;
  {
    const std::lock_guard lock(mutex_);
    place.report = {.scene = {}, .frames = {}, .rejected = place.report.rejected + 1, .fate = fate};
  }
  on_news_();
}

}  // namespace motes

#pragma once

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "explore/trial.hpp"
#include "play/step_clock.hpp"

namespace motes {

/// Keeps nine lively variants of a scene running in miniature, on threads of its own. A variant is
/// shown once it has passed its trial, and is replaced if it dies later.
class Nursery {
 public:
  static constexpr std::size_t places = 9;
  using Litter = std::array<std::optional<Scene>, places>;

  struct Report {
    std::optional<Scene> scene;  ///< At full size. Empty while one is being looked for.
    std::vector<std::shared_ptr<const Frame>> frames;
    std::uint64_t serial = 0;  ///< Differs between the variants of one place.
    int rejected = 0;
    Fate fate = Fate::lively;  ///< Of the one shown, or else of the last that was rejected.
  };

  /// `known` variants take their places again, and stay whatever becomes of them. `on_news` is
  /// called on the nursery's threads.
  Nursery(Scene parent, Straying straying, Random random, const Litter& known,
          std::function<void()> on_news);
  ~Nursery();
  Nursery(const Nursery&) = delete;
  Nursery& operator=(const Nursery&) = delete;

  /// `watched` is not replaced meanwhile, so that it cannot change under the pointer.
  std::array<Report, places> take_reports(std::optional<std::size_t> watched = std::nullopt);

 private:
  struct Place {
    /// One that has fallen behind does not go before those that are still searching.
    auto turn() const { return std::max(clock.due(), tended); }

    Report report;
    StepClock clock;
    StepClock::Clock::time_point tended;
    bool busy = false;
    // Touched only by the thread that made it busy.
    std::optional<Scene> known;
    std::unique_ptr<Trial> trial;
    std::uint64_t draws = 0;
    bool stays = false;
    bool shown = false;
  };

  void work();
  void tend(std::size_t index, bool watched);
  void search(std::size_t index);
  void reject(Place& place, Fate fate);

  Scene parent_;
  Straying straying_;
  Random random_;
  std::function<void()> on_news_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::array<Place, places> places_;
  std::optional<std::size_t> watched_;
  bool quitting_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace motes

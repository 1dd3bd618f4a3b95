#pragma once

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "explore/trial.hpp"
#include "play/step_clock.hpp"

namespace motes {

/// Runs nine random variants of a scene in miniature, one per slot, on threads of its own. A
/// variant is shown once its trial has judged it lively, and is replaced if it later stops being
/// so.
class VariantPool {
 public:
  static constexpr std::size_t slot_count = 9;
  using Batch = std::array<std::optional<Scene>, slot_count>;

  struct Report {
    std::optional<Scene> scene;  ///< At full size. Empty while one is being looked for.
    std::vector<std::shared_ptr<const Frame>> frames;
    std::uint64_t serial = 0;  ///< Differs between the variants of one slot.
    int rejected = 0;          ///< How many variants this slot has rejected.
    Fate fate = Fate::lively;  ///< Of the one shown, or else of the last that was rejected.
  };

  /// The `known` variants fill their slots again and are never replaced. `on_update` is called on
  /// the pool's threads.
  VariantPool(Scene parent, Variation variation, Random random, const Batch& known,
              std::function<void()> on_update);
  ~VariantPool();
  VariantPool(const VariantPool&) = delete;
  VariantPool& operator=(const VariantPool&) = delete;

  /// The variant in the slot `watched` is not replaced, so that it cannot change under the pointer.
  std::array<Report, slot_count> take_reports(std::optional<std::size_t> watched = std::nullopt);

 private:
  struct Slot {
    /// The slot with the earliest turn runs next. One that is behind schedule still takes turns
    /// with those that are searching.
    auto turn() const { return std::max(clock.due(), last_run); }

    Report report;
    StepClock clock;
    StepClock::Clock::time_point last_run;
    bool busy = false;
    // Touched only by the thread that made it busy.
    std::optional<Scene> known;
    std::unique_ptr<Trial> trial;
    std::uint64_t draws = 0;
    bool stays = false;  ///< Whether the variant is kept even if it is not lively.
    bool shown = false;
  };

  void work();
  void advance(std::size_t index, bool watched);
  void search(std::size_t index);
  void reject(Slot& slot, Fate fate);

  Scene parent_;
  Variation variation_;
  Random random_;
  std::function<void()> on_update_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::array<Slot, slot_count> slots_;
  std::optional<std::size_t> watched_;
  bool quitting_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace motes

#pragma once

#include <chrono>

#include "play/engine_options.hpp"

namespace motes {

/// Finds the faster backend by timing a few steps of a copy of the world on each.
class BackendTrial {
 public:
  using Seconds = std::chrono::duration<double>;

  /// Tries the backends if the options ask for that, and if the world has changed much since the
  /// last trial or the CPU's steps have become much slower. Returns whether it did. It may throw
  /// Canceled.
  bool run_if_due(const EngineOptions& options, const Model& model, const World& world,
                  Seconds last_step);

  /// `automatic` if nothing is known, so that the count must decide.
  Backend winner() const { return winner_; }

 private:
  /// What a trial holds for.
  struct Subject {
    const Model* model = nullptr;
    std::size_t count = 0;
    bool all_pairs = false;
  };

  bool is_due(const Subject& subject, Seconds last_step) const;

  Subject tried_;
  std::optional<Seconds> cpu_step_;  ///< Empty if it took too long to wait for.
  Backend winner_ = Backend::automatic;
};

}  // namespace motes

#pragma once

#include <chrono>
#include <memory>

#include "core/document.hpp"
#include "core/frame.hpp"
#include "core/parallel.hpp"
#include "core/species.hpp"
#include "play/engine_options.hpp"
#include "play/frame_pool.hpp"

namespace motes {

/// A scene in motion, on any backend. One thread at a time may use it.
class Simulation {
 public:
  Simulation(const Document& document, EngineOptions options);

  /// Throws InputError and changes nothing if the command is not allowed.
  void apply(const Command& command);
  /// Applies the events that are due, then takes one step. On the GPU the work may still be going.
  void step();
  /// Waits for the steps that were begun.
  void finish();
  /// Changes how the scene is computed. The particles stay.
  void reconfigure(const EngineOptions& options);

  /// A copy that no backend has a hold on. `Resume` is the way back to it.
  std::shared_ptr<Moment> snapshot();

  /// What the particles take, wherever they are.
  std::size_t state_bytes() const;

  /// For benchmarks: a step that counts its pairs, and one that returns its seconds on the device.
  PairCensus counted_step();
  double timed_step();
  std::size_t memory_bytes() const;

  void rename(std::string name) { scene_.name = std::move(name); }

  /// As the user set it up: with their edits, and without the events' changes.
  const Scene& scene() const { return scene_; }
  const World& world() const { return world_; }
  const Model& model() const { return *scene_.model; }
  /// Goes up whenever time jumps.
  std::uint64_t epoch() const { return epoch_; }

  const EngineOptions& options() const { return options_; }
  Backend backend() const { return backend_; }
  int threads() const { return pool_->size(); }
  std::string simd() const;

  /// All steps of this object, across restarts, and the time that `step` and `finish` took.
  std::uint64_t steps_taken() const { return steps_taken_; }
  double stepping_seconds() const { return stepping_time_.count(); }

  std::vector<double> measure() const;
  Fate judge() const;
  std::shared_ptr<Frame> frame();

 private:
  using Clock = std::chrono::steady_clock;

  void execute(const SetParams& command);
  void execute(const HoldBrush& command);
  void execute(const Dab& command);
  void execute(const RemoveSpecies& command);
  void execute(const Restart& command);
  void execute(const Open& command);
  void execute(const Resume& command);
  void replace(const Scene& scene, World world, Backend backend);
  void change_world(std::span<const Change> changes);
  void adopt_changes_since(const Params& before);
  void use_backend(Backend backend, const Model& model);
  Box extent(const Drawing& drawing);

  EngineOptions options_;
  std::unique_ptr<ThreadPool> pool_;
  Scene scene_;
  World world_;
  std::uint64_t epoch_ = 0;
  bool touched_ = false;

  Backend backend_ = Backend::automatic;
  std::unique_ptr<Driver> driver_;
  Stepper stepper_;  ///< Empty after a change of parameters, until the next step.

  std::uint64_t steps_taken_ = 0;
  std::chrono::duration<double> stepping_time_{};
  FramePool frames_;
  Box extent_;
  Clock::time_point extent_due_;
};

}  // namespace motes

#pragma once

#include <chrono>
#include <memory>

#include "core/document.hpp"
#include "core/edit.hpp"
#include "core/frame.hpp"
#include "core/parallel.hpp"
#include "motes/error.hpp"
#include "play/backend_trial.hpp"
#include "play/engine_options.hpp"
#include "play/frame_maker.hpp"
#include "tracks/track_driver.hpp"

namespace motes {

/// What makes a scene a lesson. Like its name, it is no part of the timeline.
struct Lesson {
  std::vector<std::string> tags{};
  std::string notes{};
  std::vector<std::string> pinned{};

  static Lesson of(const Scene& scene) { return {scene.tags, scene.notes, scene.pinned}; }
  bool operator==(const Lesson&) const = default;
};

/// A scene in motion, on any backend. One thread at a time may use it.
class Simulation {
 public:
  Simulation(const Document& document, EngineOptions options);

  /// Throws InputError and changes nothing if the command is not allowed.
  void apply(const Command& command);
  /// Does again what a recording says. Tools see the recorded look, and the present look is
  /// unchanged.
  void replay(const Command& command, const Look& look_then = {});
  /// Applies the events and tracks that are due, then takes one step. On the GPU the work may still
  /// be going. Within a CancellationScope it may throw Canceled, and then leaves the world as it
  /// was. If the GPU fails, the CPU takes over; where that would lose the particles, this and any
  /// other function throws DeviceFailure, and `give_up_gpu` must follow.
  void step();
  /// Waits for the steps that were begun.
  void finish();

  /// Changes how the scene is computed. The particles stay.
  void reconfigure(const EngineOptions& options);
  /// Changes that option alone. Where the backend cannot be used, it falls back to the CPU.
  void ask_for_backend(Backend backend);
  /// Has the following steps taken by the device that a recording names, if it is at hand.
  void prefer_device(const std::optional<Device>& device);
  /// Goes on with the CPU and no particles, so the world must be opened or resumed next.
  void give_up_gpu(const DeviceFailure& failure);
  /// Why the GPU is not used, until the user starts a scene or chooses an engine.
  const std::optional<std::string>& gpu_failure() const { return gpu_failure_; }
  /// Frees the driver's scratch memory until the next step, to leave room for saving.
  void release_memory() { make_driver(); }

  const Look& look() const { return look_; }
  void set_look(Look look);
  void rename(std::string name);
  void set_lesson(const Lesson& lesson);

  /// It lies over every moment, so a replayed command leaves it alone. Starting a scene replaces
  /// it.
  const Automation& automation() const { return tracks_.automation(); }
  void set_automation(Automation automation);
  void set_tracks(TimedTracks tracks);
  Signals& signals() { return tracks_.signals(); }
  const TrackDriver& tracks() const { return tracks_; }
  /// The first value of a track that the model has refused, since the tracks were last changed.
  const std::optional<std::string>& track_problem() const { return track_problem_; }

  /// A copy in main memory, independent of any driver and without the look. `Resume` is the way
  /// back to it.
  std::shared_ptr<Moment> copy_moment();

  /// As the user set it up: with their edits and their look, and without the events' changes.
  const Scene& scene() const { return *shared_scene(); }
  const std::shared_ptr<const Scene>& shared_scene() const;
  const Scene& scene_without_look() const { return *scene_; }
  /// Its parameters include the look, but not the tracks of the look, which only frames show.
  const World& world() const { return world_; }
  const Model& model() const { return *scene_->model; }
  /// Goes up whenever time jumps.
  std::uint64_t epoch() const { return epoch_; }

  const EngineOptions& options() const { return options_; }
  Backend backend() const { return backend_; }
  Device device() const;
  int threads() const { return pool_->size(); }
  std::string simd() const;

  /// All steps of this object, across restarts, and the time that `step` and `finish` took.
  std::uint64_t steps_taken() const { return steps_taken_; }
  double stepping_seconds() const { return stepping_time_.count(); }
  /// What the particles take, wherever they are.
  std::size_t state_bytes() const;

  /// For benchmarks: a step that counts its pairs, and one that returns its seconds on the device.
  PairCensus counted_step();
  double timed_step();
  std::size_t memory_bytes() const;

  std::vector<double> measure() const;
  Fate judge() const;
  std::shared_ptr<Frame> frame();

 private:
  using Clock = std::chrono::steady_clock;

  /// Where a command comes from, and so what it may do.
  struct Context {
    const Look& look;  ///< What its tool sees.
    bool is_new;       ///< From the user and not from a recording, so it may be refused.
  };

  void run(const Command& command, const Context& context);
  void execute(const SetParams& command, const Context& context);
  void execute(const HoldBrush& command, const Context& context);
  void execute(const Dab& command, const Context& context);
  void execute(const RemoveSpecies& command, const Context& context);
  void execute(const EditSelection& command, const Context& context);
  void execute(const Paste& command, const Context& context);
  void execute(const Restart& command, const Context& context);
  void execute(const Open& command, const Context& context);
  void execute(const Resume& command, const Context& context);
  void use_tool(const Context& context, const std::function<void()>& tool);
  void check_scene_takes(std::span<const Change> changes) const;
  void replace(std::shared_ptr<const Scene> scene, World world, const Context& context);
  void set_scene(std::shared_ptr<const Scene> scene);
  void without_look(const std::function<void()>& work);

  std::shared_ptr<const Scene> with_present_tracks(std::shared_ptr<const Scene> scene) const;
  void store(std::span<const Change> changes);
  void edit_under_tracks(EditedParams edit, std::span<const Change> named);
  void apply_events();
  void apply_tracks();
  void drive(std::span<const Change> changes);
  void note_refusal(const Change& change, const InputError& error);

  void take_step();
  bool take_cancelable_step();
  void move_to_cpu(const DeviceFailure& failure);
  EngineOptions usable_options() const;
  Backend wanted_backend() const;
  void update_backend();
  void make_driver();

  EngineOptions options_;
  std::unique_ptr<ThreadPool> pool_;
  std::shared_ptr<const Scene> scene_;   ///< Shared with checkpoints; its events may be many.
  std::optional<Params> settled_scene_;  ///< A cache of the scene's settled parameters.
  mutable std::shared_ptr<const Scene> scene_with_look_;  ///< A cache.
  World world_;
  Look look_;
  std::vector<Change> hidden_by_look_;  ///< The world's own values of what the look overrides.
  TrackDriver tracks_;
  std::optional<std::string> track_problem_;
  std::uint64_t epoch_ = 0;
  bool touched_ = false;

  std::optional<Device> preferred_device_;
  std::optional<std::string> gpu_failure_;
  BackendTrial trial_;
  Backend backend_ = Backend::automatic;
  std::unique_ptr<Driver> driver_;
  std::shared_ptr<const Scene> driver_scene_;  ///< Keeps the driver's model alive.
  Stepper stepper_;                ///< Empty after a change of parameters, until the next step.
  bool step_known_quick_ = false;  ///< The last step was quick, and nothing has changed since.
  Clock::duration last_step_{};

  std::uint64_t steps_taken_ = 0;
  std::chrono::duration<double> stepping_time_{};
  FrameMaker frames_;
};

}  // namespace motes

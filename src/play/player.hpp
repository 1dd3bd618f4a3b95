#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "play/simulation.hpp"
#include "play/step_clock.hpp"

namespace motes {

/// Runs a simulation on a thread of its own. Nothing here but `call` waits for a step.
class Player {
 public:
  using Job = std::function<void(Simulation&)>;

  struct Hooks {
    Job after_step{};                      ///< On the player's thread.
    std::function<void()> on_news{};       ///< On the player's thread, when there is news to take.
    std::function<void()> on_exit{};       ///< On the player's thread, as its last act.
    std::optional<std::uint64_t> steps{};  ///< How many to take before stopping for good.
  };

  /// The simulation as of the newest frame.
  struct Status {
    Scene scene;
    EngineOptions options{};
    Backend backend = Backend::cpu;
    std::string device{};  ///< The instruction set and threads, or the GPU's name.
    std::uint64_t steps_taken = 0;
    double stepping_seconds = 0;
    bool current = true;    ///< Whether every job sent so far had been done.
    bool finished = false;  ///< Whether `Hooks::steps` have been taken.
  };

  struct News {
    /// The newest frame, if there is a new one. While trails are on, one for each step.
    std::vector<std::shared_ptr<const Frame>> frames;
    std::optional<Status> status;
    std::vector<std::string> errors;
    std::vector<std::function<void()>> done;
  };

  /// Starts paused. Throws what the simulation's constructor throws.
  Player(Scene scene, EngineOptions options, Hooks hooks);
  ~Player();
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  /// Jobs and commands run in order between two steps. What they throw comes back as news.
  void post(Job job);
  /// If the job succeeds, `done` comes back as news with the first frame that shows it.
  void post(Job job, std::function<void()> done);
  void send(Command command);
  /// Runs a job and waits for it; what it throws is thrown here.
  void call(const Job& job);

  void set_playing(bool playing);
  bool playing() const;
  void step_once();
  /// A multiple of the model's own rate; infinite for as fast as possible.
  void set_speed(double speed);
  /// Whether jobs are waiting, so that more strokes would only pile up.
  bool busy() const;

  News take_news();

 private:
  void work(Simulation& simulation);
  bool may_step(const Simulation& simulation) const;
  void take_step(Simulation& simulation) const;
  bool attempt(const Job& job, Simulation& simulation);
  void publish(Simulation& simulation);

  Hooks hooks_;
  mutable std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Job> jobs_;
  News news_;
  std::vector<std::function<void()>> done_;  ///< Waiting for the next frame; the thread's own.
  StepClock clock_;
  double speed_ = 1;
  bool playing_ = false;
  bool working_on_jobs_ = false;
  bool quitting_ = false;
  std::thread thread_;
};

}  // namespace motes

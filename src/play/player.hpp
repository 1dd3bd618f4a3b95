#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "play/history.hpp"
#include "play/step_clock.hpp"

namespace motes {

/// Runs a simulation on a thread of its own. Nothing here but `call` waits for a step.
class Player {
 public:
  using Job = std::function<void(History&)>;

  struct Hooks {
    Job after_step{};                      ///< On the player's thread, but not while seeking.
    std::function<void()> on_news{};       ///< On the player's thread, when there is news to take.
    std::function<void()> on_exit{};       ///< On the player's thread, as its last act.
    std::optional<std::uint64_t> steps{};  ///< How many to take before stopping for good.
  };

  /// The simulation as of the newest frame.
  struct Status {
    Scene scene;
    Params baseline;
    std::shared_ptr<const void> origin{};  ///< Differs between any two scenes that were opened.
    History::Outline timeline{};
    std::optional<std::uint64_t> seeking{};  ///< The step that it is on its way to.
    EngineOptions options{};
    Backend backend = Backend::cpu;
    std::string device{};  ///< The instruction set and threads, or the GPU's name.
    std::uint64_t steps_taken = 0;
    double stepping_seconds = 0;
    bool current = true;    ///< Whether every job sent so far had been done.
    bool finished = false;  ///< Whether `Hooks::steps` have been taken.
  };

  /// The model's measures at one step.
  struct Sample {
    std::uint64_t revision;  ///< Of the timeline.
    std::uint64_t step;
    std::vector<double> values;
  };

  struct News {
    /// The newest frame, if there is a new one. For trails and recordings, one for each step.
    std::vector<std::shared_ptr<const Frame>> frames;
    std::optional<Status> status;
    std::vector<Sample> samples;
    std::vector<std::string> errors;
    std::vector<std::function<void()>> done;
  };

  /// What the display asks of the player.
  struct Wishes {
    bool every_frame = false;
    bool measures = false;
    bool wait = false;  ///< No steps for now, though it is not paused.

    bool operator==(const Wishes&) const = default;
  };

  /// Starts paused. Throws what the simulation's constructor throws.
  Player(const Document& document, EngineOptions options, Hooks hooks, HistoryLimits limits = {});
  ~Player();
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  /// Jobs run in order between two steps, and wait for a seek. What they throw comes back as news.
  void post(Job job);
  /// If the job succeeds, `done` comes back as news with the first frame that shows it.
  void post(Job job, std::function<void()> done);
  void send(Command command, History::Gesture gesture = 0);
  /// Runs a job and waits for it; what it throws is thrown here.
  void call(const Job& job);

  /// Pauses, and after the jobs so far replaces any seek that is under way. With `with_trails`, the
  /// last steps before the goal are shown, so that their trails are there again.
  void seek(std::uint64_t step, bool with_trails = false);
  /// Stays wherever a seek has come to.
  void give_up();
  /// Before closing: pauses, and from now on stays wherever a seek has come to.
  void halt();

  void set_playing(bool playing);
  bool playing() const;
  void step_once();
  /// A multiple of the model's own rate; infinite for as fast as possible.
  void set_speed(double speed);
  void set_wishes(Wishes wishes);
  /// Whether jobs are waiting, so that more strokes would only pile up.
  bool busy() const;

  News take_news();

 private:
  using Clock = StepClock::Clock;

  struct Seek {
    std::uint64_t step;
    bool with_trails;
  };

  void work(History& history);
  void run_jobs(History& history);
  void pursue(History& history, std::optional<Seek> seek, bool hurry);
  bool next_is_seek() const {
    return !jobs_.empty() && std::holds_alternative<Seek>(jobs_.front());
  }
  bool has_room() const;
  bool may_step() const;
  void take_step(History& history);
  bool attempt(const Job& job, History& history);
  std::optional<Sample> sample(History& history);
  void publish(History& history);

  Hooks hooks_;
  mutable std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::variant<Job, Seek>> jobs_;
  News news_;
  StepClock clock_;
  Wishes wishes_;
  double speed_ = 1;
  bool playing_ = false;
  bool working_on_jobs_ = false;
  bool giving_up_ = false;
  bool halting_ = false;
  bool quitting_ = false;

  // The thread's own.
  std::vector<std::function<void()>> done_;  ///< Waiting for the next frame.
  std::optional<std::uint64_t> trails_until_;
  std::uint64_t played_ = 0;
  Clock::time_point sample_due_;

  std::thread thread_;
};

}  // namespace motes

#pragma once

#include <deque>
#include <functional>
#include <mutex>

#include "core/cancellation.hpp"
#include "play/history.hpp"
#include "play/sampler.hpp"
#include "play/step_clock.hpp"

namespace motes {

/// Decides what a history does next: run the jobs that were posted, go on with a seek, or take a
/// step when one is due. It has no thread but that of the plots' sampler, and the caller passes the
/// time by which steps are scheduled. One thread, its owner, calls `pump` again and again; any
/// thread may make requests and take updates, and never waits for a step.
///
///     paused <-> playing              by `set_playing`
///     any -> seeking                  by `seek`, or by a job that undoes or redoes
///     seeking -> drawing_trails       if the last steps before the goal are to be shown
///     drawing_trails -> seeking       if a job is waiting, which skips those steps
///     both -> paused or playing       at the goal, or by `cancel_seek` or `halt`
class Player {
 public:
  using Clock = StepClock::Clock;
  using Job = std::function<void(History&)>;

  enum class State { paused, playing, seeking, drawing_trails };

  /// What a job does to work that is under way when it is posted.
  enum class Urgency {
    background,   ///< It waits for the step, and later jobs may overtake it during a seek.
    patient,      ///< It waits for the step, however long.
    prompt,       ///< A slow step is abandoned for it, and taken again afterward.
    ends_seeking  ///< A running seek is abandoned too, since the job leaves this timeline.
  };

  /// All are called on the owner's thread, except `on_request`, and `on_update` for a sample.
  struct Hooks {
    Job after_step{};                      ///< Not for the steps of a seek.
    std::function<void()> on_update{};     ///< There is an update to take.
    std::function<void()> on_exit{};       ///< The last act of a PlayerThread.
    std::optional<std::uint64_t> steps{};  ///< How many to take before stopping for good.
    std::function<void()> on_request{};    ///< `pump` has something new to do.
  };

  /// The simulation as of the newest frame.
  struct Status {
    std::shared_ptr<const Scene> scene;
    Params baseline;
    std::shared_ptr<const void> opened{};  ///< Differs between any two scenes that were opened.
    std::optional<std::filesystem::path> file{};  ///< That it was opened from or last saved to.
    History::Outline timeline{};
    std::optional<std::uint64_t> seeking{};  ///< The step that it is on its way to.
    EngineOptions options{};
    Backend backend = Backend::cpu;
    std::string device_label{};  ///< The instruction set and threads, or the GPU's name.
    std::optional<std::string> gpu_failure{};
    std::uint64_t steps_taken = 0;
    double stepping_seconds = 0;
    bool all_jobs_done = true;  ///< Whether it shows every job that was sent so far.
    bool finished = false;      ///< Whether `Hooks::steps` have been taken.
    std::shared_ptr<const Automation> automation = std::make_shared<Automation>();
    std::vector<TrackDriver::Reading> driven{};  ///< The keys that tracks drive at this step.
    bool reads_controllers = false;              ///< Whether any track does.
    std::optional<std::string> track_problem{};
  };

  using Sample = Sampler::Sample;

  /// What has happened since the last update was taken.
  struct Update {
    /// The newest frame, if there is a new one. For trails and videos, one for each step.
    std::vector<std::shared_ptr<const Frame>> frames;
    std::optional<Status> status;
    std::vector<Sample> samples;
    std::vector<std::string> errors;
    std::vector<std::string> warnings;
    std::vector<std::function<void()>> done;  ///< The callbacks of the jobs that succeeded.
  };

  /// What the display asks of the player.
  struct Requests {
    bool every_frame = false;
    bool measures = false;
    bool wait = false;                  ///< No steps for now, though it is not paused.
    std::optional<Brush> idle_brush{};  ///< See `History::set_idle_brush`.
    LiveInputs inputs{};

    bool operator==(const Requests&) const = default;
  };

  /// Starts paused, with a first update. Throws what the simulation's constructor throws.
  Player(const Document& document, EngineOptions options, Hooks hooks, HistoryLimits limits = {});

  // For the owner's thread.

  /// Does one piece of work. Returns when it should be called again: `now` if there may be more to
  /// do, or `Clock::time_point::max()` if nothing will happen before the next request.
  Clock::time_point pump(Clock::time_point now);
  /// Pumps until every job and seek so far is done and in the update. It plays no step.
  void flush();
  History& history() { return history_; }

  // For any thread.

  /// Jobs run in order between two steps, and wait for a seek. What they throw comes back in an
  /// update. If the job succeeds, `done` comes back with the first frame that shows it. A job
  /// under which the GPU fails runs again when the CPU has taken over.
  void post(Job job, std::function<void()> done = {}, Urgency urgency = Urgency::prompt);
  void send(Command command, History::Gesture gesture = 0);
  /// Pauses, and after the jobs so far replaces any seek that is under way. With `with_trails`, the
  /// last steps before the goal are shown, so that their trails are there again.
  void seek(std::uint64_t step, bool with_trails = false);
  /// Stops a seek at the step that it has reached.
  void cancel_seek();
  /// Before closing: abandons the step that is under way, and from now on takes none.
  void halt();
  /// Abandons the step that is under way if it is slow, so that `pump` returns soon.
  void interrupt();

  void set_playing(bool playing);
  void step_once();
  /// A multiple of the model's own rate; infinite for as fast as possible.
  void set_speed(double speed);
  void set_requests(const Requests& requests);

  State state() const;
  /// Whether it plays, or will once a seek has arrived.
  bool playing() const;
  double speed() const;
  /// Whether edits or dabs are waiting, so that more would only pile up.
  bool busy() const;
  Update take_update();

 private:
  struct Seek {
    std::uint64_t step;
    bool with_trails;
  };
  struct SingleStep {};
  struct Task {
    std::variant<Job, Seek, SingleStep> work;
    std::function<void()> on_done{};
    Urgency urgency = Urgency::patient;
  };
  enum class Outcome {
    done,
    canceled,
    lost_with_gpu,  ///< The GPU failed under it, and a seek on the CPU leads back to the present.
    failed          ///< The error is in the update.
  };

  // These need the mutex to be held.
  bool is_seeking() const { return state_ == State::seeking || state_ == State::drawing_trails; }
  bool has_room_for_frame() const;
  void interrupt_slow_work();
  void notify() const;

  // These are the owner's, and take the mutex themselves.
  bool run_tasks();
  std::optional<Task> next_task();
  void attempt_task(Task task);
  void run(const Task& task);
  void begin_seek(Seek seek);
  bool continue_seek();
  void update_state();
  std::optional<Clock::time_point> step_due() const;
  void play_step(Clock::time_point now);
  void take_step();
  void take_single_step();
  Outcome attempt(const std::function<void()>& work);
  bool may_skip_frame(Clock::time_point now) const;
  void request_sample();
  Sampler::Hooks sampler_hooks();
  void publish();

  Hooks hooks_;
  Cancellation cancellation_;

  mutable std::mutex mutex_;
  State state_ = State::paused;
  std::deque<Task> tasks_;
  Update update_;
  StepClock clock_;
  Requests requests_;
  double speed_ = 1;
  bool wants_to_play_ = false;
  bool halted_ = false;
  bool cancels_seek_ = false;
  bool task_unpublished_ = false;  ///< A task has left the queue, and no update shows it yet.
  Clock::time_point work_began_;

  // The owner's alone.
  History history_;
  std::vector<std::function<void()>> done_;    ///< Waiting for the next frame.
  std::optional<std::uint64_t> trails_until_;  ///< The goal of a seek whose last steps are shown.
  std::uint64_t played_ = 0;
  bool frame_skipped_ = false;
  bool sample_pending_ = false;     ///< The sampler was resting when the newest frame was made.
  std::optional<Sampler> sampler_;  ///< Last, since its thread uses the others.
};

}  // namespace motes

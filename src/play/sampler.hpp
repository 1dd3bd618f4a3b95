#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "core/cancellation.hpp"
#include "core/command.hpp"

namespace motes {

/// Takes the measures of copies of a world on a thread of its own, so that stepping never waits for
/// them. It uses that one thread, and leaves the other cores to the steps.
class Sampler {
 public:
  using Clock = std::chrono::steady_clock;

  /// The model's measures at one step.
  struct Sample {
    std::uint64_t revision;  ///< Of the timeline.
    std::uint64_t step;
    std::map<std::string, double> values;  ///< By key, since an edit of a rule may change the list.
  };

  /// Both are called on the sampler's thread.
  struct Hooks {
    std::function<void(Sample)> on_sample;
    std::function<void(const std::string&)> on_error;
  };

  /// `values` are in the order of the model's measures.
  static Sample sample_of(const Model& model, const std::vector<double>& values, std::uint64_t step,
                          std::uint64_t revision);

  explicit Sampler(Hooks hooks);
  /// Abandons the work that is under way.
  ~Sampler();
  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;

  /// Takes the place of any moment that is still waiting.
  void measure(std::shared_ptr<const Moment> moment, std::uint64_t revision);
  /// Whether it is idle, and has been so for long enough to take only a small share of the time.
  bool is_rested() const;

 private:
  void run();
  void take_sample(const Moment& moment, std::uint64_t revision);

  Hooks hooks_;
  Cancellation cancellation_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::shared_ptr<const Moment> waiting_;
  std::uint64_t waiting_revision_ = 0;
  bool is_measuring_ = false;
  bool quitting_ = false;
  Clock::time_point rested_at_;
  std::thread thread_;
};

}  // namespace motes

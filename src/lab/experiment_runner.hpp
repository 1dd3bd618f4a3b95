#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "core/cancellation.hpp"
#include "lab/experiment.hpp"

namespace motes {

/// Does the runs of an experiment on threads of its own, on the CPU. Every combination gets its
/// first seed before any gets its second, so that the whole curve shows early.
class ExperimentRunner {
 public:
  struct Progress {
    std::map<std::size_t, std::vector<double>> results{};  ///< The measures, by run.
    double share = 0;                                      ///< Of all steps, from 0 to 1.
    bool running = true;
    std::string failure{};  ///< Why it has stopped early, unless `stop` was called.
  };

  /// Throws InputError if a run is not allowed or would not fit into memory. `on_update` is called
  /// on those threads.
  ExperimentRunner(Experiment experiment, Neighbors neighbors, int threads,
                   std::function<void()> on_update);
  ~ExperimentRunner();
  ExperimentRunner(const ExperimentRunner&) = delete;
  ExperimentRunner& operator=(const ExperimentRunner&) = delete;

  const Experiment& experiment() const { return experiment_; }
  Progress progress() const;
  /// Abandons the runs that are under way, and keeps the finished ones.
  void stop() { cancellation_.request(); }

 private:
  void work();
  std::vector<double> measures_of(std::size_t run);

  const Experiment experiment_;
  const Neighbors neighbors_;
  const std::function<void()> on_update_;
  Cancellation cancellation_;
  std::atomic<std::size_t> runs_begun_ = 0;
  std::atomic<std::uint64_t> steps_taken_ = 0;
  std::atomic<std::size_t> threads_working_ = 0;

  mutable std::mutex mutex_;
  Progress progress_;
  std::vector<std::thread> threads_;
};

}  // namespace motes

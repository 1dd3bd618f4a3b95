#include "lab/experiment_runner.hpp"

#include <algorithm>

#include "core/memory.hpp"
#include "play/history.hpp"

namespace motes {

ExperimentRunner::ExperimentRunner(Experiment experiment, Neighbors neighbors, int threads,
                                   std::function<void()> on_update)
    : experiment_(std::move(experiment)), neighbors_(neighbors), on_update_(std::move(on_update)) {
  const Model& model = *experiment_.scene.model;
  const std::size_t count = experiment_.largest_count();
  check_memory(model, count);
  // Half of the memory is left to the scene that the user is playing with.
  const std::size_t wanted = std::min(
      {static_cast<std::size_t>(threads), experiment_.runs(), worlds_in_memory(model, count) / 2});
  const std::size_t thread_count = std::max<std::size_t>(wanted, 1);
  threads_working_ = thread_count;
  while (threads_.size() < thread_count) threads_.emplace_back([this] { work(); });
}

ExperimentRunner::~ExperimentRunner() {
  stop();
  for (std::thread& thread : threads_) thread.join();
}

ExperimentRunner::Progress ExperimentRunner::progress() const {
  const std::lock_guard lock(mutex_);
  Progress progress = progress_;
  progress.running = threads_working_ > 0;
  progress.share =
      static_cast<double>(steps_taken_) / std::max(1.0, static_cast<double>(experiment_.runs()) *
                                                            static_cast<double>(experiment_.steps));
  return progress;
}

void ExperimentRunner::work() {
  const CancellationScope scope(&cancellation_);
  const std::size_t combinations = experiment_.runs() / experiment_.repeats;
  try {
    for (std::size_t turn = runs_begun_++; turn < experiment_.runs(); turn = runs_begun_++) {
      const std::size_t run = turn % combinations * experiment_.repeats + turn / combinations;
      std::vector<double> measures = measures_of(run);
      {
        const std::lock_guard lock(mutex_);
        progress_.results[run] = std::move(measures);
      }
      on_update_();
    }
  } catch (const std::exception& error) {
    const std::lock_guard lock(mutex_);
    if (!cancellation_.requested()) progress_.failure = error.what();
    stop();
  }
  --threads_working_;
  on_update_();
}

std::vector<double> ExperimentRunner::measures_of(std::size_t run) {
  History history(experiment_.scene_of(run),
                  {.backend = Backend::cpu, .neighbors = neighbors_, .threads = 1}, no_checkpoints);
  RunMeasures measures(experiment_.averaging);
  while (history.world().step < experiment_.steps) {
    throw_if_canceled();
    history.step();
    measures.after_step(history.simulation());
    ++steps_taken_;
  }
  return measures.result(history.simulation());
}

}  // namespace motes

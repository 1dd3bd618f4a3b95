#pragma once

#include "cli/run_plan.hpp"
#include "play/simulation.hpp"

namespace motes {

/// The files and the summary line that a run was asked for, with or without a window.
class Outputs {
 public:
  explicit Outputs(const RunPlan& plan);

  /// To be called at the start and after each step.
  void record(Simulation& simulation);

  /// Writes the final files and prints the summary, with `extra` added to it. If one file fails,
  /// the others are still written.
  void finish(Simulation& simulation, const std::function<Image()>& picture,
              const Value::Record& extra = {});

 private:
  const RunPlan& plan_;
  std::optional<OutputFile> metrics_;
  std::optional<OutputFile> trajectory_;
};

}  // namespace motes

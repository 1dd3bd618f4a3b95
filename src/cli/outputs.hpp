#pragma once

#include "cli/run_plan.hpp"
#include "io/trajectory.hpp"
#include "play/history.hpp"

namespace motes {

/// The files and the summary line that a run was asked for, with or without a window. If one file
/// fails, the others are still written, and the failure is thrown at the end.
class Outputs {
 public:
  explicit Outputs(const RunPlan& plan);

  /// To be called at the start and after each step.
  void record(Simulation& simulation);

  /// Runs work whose failure must not cost the files, and returns whether it went well. `file` is
  /// named if memory runs out.
  bool attempt(const std::function<void()>& write, const std::optional<Path>& file = {});

  struct Ending {
    std::function<Image()> picture;
    bool keeps_future = false;  ///< Whether a snapshot holds what was recorded after the present.
    bool was_stopped = false;   ///< The user is waiting, so slow measures are left out.
    Value::Record extra{};      ///< For the summary.
  };

  /// Writes the final files and prints the summary.
  void finish(History& history, const Ending& ending);

 private:
  template <class Holder, class Write>
  void write_to(Holder& file, const Write& write);

  const RunPlan& plan_;
  std::optional<std::uint64_t> phase_;  ///< Of the first step, within `--every`.
  std::optional<OutputFile> metrics_;
  std::unique_ptr<TrajectoryFile> trajectory_;
  std::optional<DistributionFiles> distributions_;
  std::vector<std::string> failures_;
};

}  // namespace motes

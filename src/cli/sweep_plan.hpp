#pragma once

#include "cli/arguments.hpp"
#include "io/files.hpp"
#include "lab/experiment.hpp"

namespace motes {

struct SweepArguments {
  SceneArguments scene;
  EngineArguments engine;
  std::vector<std::string> varied;
  std::optional<std::string> repeats, steps, out, shard, label, burn_in, every;
  bool no_pictures = false;
};

/// An experiment as the command line gives it, checked, and this command's share of it.
struct SweepPlan : Experiment {
  /// Throws InputError, naming the option.
  explicit SweepPlan(const SweepArguments& arguments);

  bool is_ours(std::size_t run) const { return run % shards == shard - 1; }
  /// All that decides the results. A folder holds the runs of one such text.
  std::string identity() const;

  EngineOptions engine;
  std::size_t max_count = 0;  ///< Of particles, at the start of any run.
  std::size_t shard = 1;
  std::size_t shards = 1;
  Path folder;
};

}  // namespace motes

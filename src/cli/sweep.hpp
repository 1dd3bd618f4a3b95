#pragma once

#include "cli/sweep_plan.hpp"

namespace motes {

/// Does the runs of this shard that the folder lacks, side by side. Returns the exit status.
int run_sweep(const SweepArguments& arguments);

}  // namespace motes

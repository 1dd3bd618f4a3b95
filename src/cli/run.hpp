#pragma once

#include "cli/run_plan.hpp"

/// The two ways to step a scene. Both return the exit status.
namespace motes {

int run_headless(const RunArguments& arguments);
int run_in_window(const RunArguments& arguments);

}  // namespace motes

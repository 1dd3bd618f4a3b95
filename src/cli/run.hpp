#pragma once

#include "cli/run_plan.hpp"

/// The ways to step a scene. All return the exit status.
namespace motes {

int run_headless(const RunArguments& arguments);
int run_in_window(const RunArguments& arguments);
int run_as_show(const RunArguments& arguments);

}  // namespace motes

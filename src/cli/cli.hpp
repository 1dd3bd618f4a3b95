#pragma once

#include <string>
#include <vector>

namespace motes {

/// Does what the arguments, without the program's name, ask for. Returns the exit status: 0 for
/// done, 2 for bad arguments or input, and 1 for any other failure.
int run_command_line(std::vector<std::string> arguments);

}  // namespace motes

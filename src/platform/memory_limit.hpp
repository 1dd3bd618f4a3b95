#pragma once

#include <cstddef>

namespace motes {

/// The bytes that Motes may use for particles and files: all of the computer's memory, or three
/// quarters of any limit on the process or its container, which leaves the rest for the program.
std::size_t available_memory();

}  // namespace motes

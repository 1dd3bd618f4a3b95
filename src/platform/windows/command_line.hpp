#pragma once

#include <string>

namespace motes {

/// The text as one argument in a command line. On Windows, each program splits that line itself,
/// by the rules of the C library.
std::string quoted_argument(const std::string& text);

}  // namespace motes

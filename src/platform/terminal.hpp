#pragma once

#include <string>

/// The terminal and the shell from which Motes was started.
namespace motes {

/// False if standard error goes to a file or a pipe, where a progress bar would be clutter.
bool standard_error_is_terminal();

/// The text, in quotes if the shell would not otherwise take it as one argument.
std::string shell_word(const std::string& text);

}  // namespace motes

#pragma once

#include <string>

/// The terminal and the shell from which Motes was started.
namespace motes {

/// Makes the standard streams pass bytes unchanged, and a terminal show them as UTF-8.
void prepare_standard_streams();

/// Closes a terminal that was opened only for Motes, as Windows does on a double click.
void leave_own_terminal();

/// Shows the message in a small window, if `leave_own_terminal` has left no terminal to print it
/// in.
void show_error_if_unseen(const std::string& message);

/// False if Motes was started with nowhere to print, which Windows allows and which is no error.
bool has_standard_output();

/// False if standard error goes to a file or a pipe, where a progress bar would be clutter.
bool standard_error_is_terminal();

/// The text, in quotes if the shell would not otherwise take it as one argument.
std::string shell_word(const std::string& text);

}  // namespace motes

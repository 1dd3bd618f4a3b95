#include "platform/terminal.hpp"

#include <unistd.h>

namespace motes {

// Only Windows needs these three.
void prepare_standard_streams() {}
void leave_own_terminal() {}
void show_error_if_unseen(const std::string& /*message*/) {}

bool has_standard_output() { return true; }

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

std::string shell_word(const std::string& text) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=";
  if (!text.empty() && text.find_first_not_of(plain) == std::string::npos) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

}  // namespace motes

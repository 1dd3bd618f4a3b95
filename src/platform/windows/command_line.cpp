#include "platform/windows/command_line.hpp"

namespace motes {

std::string quoted_argument(const std::string& text) {
  // Backslashes are literal, except before a quotation mark, where they must be doubled.
  std::string argument = "\"";
  std::size_t backslashes = 0;
  for (const char letter : text) {
    if (letter == '"') argument.append(backslashes + 1, '\\');
    argument += letter;
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return argument.append(backslashes, '\\') + '"';
}

}  // namespace motes

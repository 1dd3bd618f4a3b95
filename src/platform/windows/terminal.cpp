#include "platform/terminal.hpp"

#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <vector>

#include "platform/windows/command_line.hpp"
#include "platform/windows/win32.hpp"

namespace motes {
namespace {

/// Whether `leave_own_terminal` has left standard error with no place to go.
bool errors_are_unseen = false;

/// The code page belongs to the console, and so would outlast the process.
class Utf8Console {
 public:
  Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
  ~Utf8Console() { SetConsoleOutputCP(previous_); }
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;

 private:
  UINT previous_ = GetConsoleOutputCP();
};

/// Whether a standard stream goes to a file, a pipe or NUL.
bool is_redirected(DWORD stream) {
  DWORD mode = 0;
  HANDLE handle = GetStdHandle(stream);
  return GetFileType(handle) != FILE_TYPE_UNKNOWN && GetConsoleMode(handle, &mode) == 0;
}

}  // namespace

void prepare_standard_streams() {
  // In text mode, each byte 10 of a picture in a pipe would become 13 and 10.
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  static const Utf8Console console;
  // The progress bar erases its line with an escape sequence.
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(errors, &mode) != 0)
    SetConsoleMode(errors, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// Motes is a console program, since shells neither wait for other programs nor show their output.
// From Windows 11 24H2 on, the manifest keeps a double click from opening a console at all.
void leave_own_terminal() {
  DWORD process = 0;
  if (GetConsoleProcessList(&process, 1) > 1) return;
  errors_are_unseen = !is_redirected(STD_ERROR_HANDLE);
  std::vector<std::FILE*> unseen;
  if (!is_redirected(STD_OUTPUT_HANDLE)) unseen.push_back(stdout);
  if (errors_are_unseen) unseen.push_back(stderr);
  // Printing must go on working, so these streams are led to NUL. The console's handles are closed
  // both here and by FreeConsole, so nothing may be opened until both are done.
  for (std::FILE* stream : unseen) _close(_fileno(stream));
  if (GetConsoleWindow() != nullptr) FreeConsole();
  for (std::FILE* stream : unseen) std::freopen("NUL", "wb", stream);
}

void show_error_if_unseen(const std::string& message) {
  if (errors_are_unseen)
    MessageBoxW(nullptr, to_utf16(message).c_str(), L"Motes", MB_OK | MB_ICONERROR);
}

bool has_standard_output() { return _fileno(stdout) >= 0; }

bool standard_error_is_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

// For the Command Prompt.
std::string shell_word(const std::string& text) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=:\\";
  if (!text.empty() && text.find_first_not_of(plain) == std::string::npos) return text;
  if (text.find_first_of("\"%!") == std::string::npos) return quoted_argument(text);
  // The Command Prompt takes \" for the end of the quotes, and expands %NAME% even within them. So
  // here each of its special characters is escaped, the quotation marks too.
  std::string word;
  for (const char letter : quoted_argument(text)) {
    if (std::string_view("\"%!^&|<>()").find(letter) != std::string_view::npos) word += '^';
    word += letter;
  }
  return word;
}

}  // namespace motes

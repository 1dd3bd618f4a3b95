// Runs a command line with no console and no standard streams, and returns its exit status. That is
// how Windows 11 starts Motes on a double click, and Wine has no command for it.

#include <windows.h>

int wmain(int count, wchar_t** arguments) {
  STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
  PROCESS_INFORMATION child{};
  DWORD status = 99;
  if (count == 2 && CreateProcessW(nullptr, arguments[1], nullptr, nullptr, FALSE, DETACHED_PROCESS,
                                   nullptr, nullptr, &startup, &child) != 0) {
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
  }
  return static_cast<int>(status);
}

#include "platform/signals.hpp"

#include <atomic>

#include "platform/windows/win32.hpp"

namespace motes {
namespace {

// The handler can reach nothing but globals.
std::atomic<int> stop_requests = 0;
std::atomic<int> max_stop_requests = 1;

/// Windows calls this on a new thread. Returning FALSE ends the process.
BOOL WINAPI count_stop_request(DWORD event) {
  if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT)
    return ++stop_requests <= max_stop_requests ? TRUE : FALSE;
  // The terminal is closing. The process ends when this returns, and otherwise after five seconds.
  int none = 0;
  stop_requests.compare_exchange_strong(none, 1);
  Sleep(INFINITE);
  return TRUE;
}

}  // namespace

// Windows has no such limit.
void treat_file_size_limit_as_error() {}

// A broken connection is already an error, and `configure_window_system` sees to the terminal.
void treat_hangup_as_termination() {}

// Windows keeps the earlier handlers itself.
struct Interruption::PreviousHandlers {};

Interruption::Interruption(Second second) {
  stop_requests = 0;
  max_stop_requests = second == Second::is_noted ? 2 : 1;
  SetConsoleCtrlHandler(count_stop_request, TRUE);
}

Interruption::~Interruption() { SetConsoleCtrlHandler(count_stop_request, FALSE); }

bool Interruption::requested() { return stop_requests > 0; }

bool Interruption::requested_again() { return stop_requests > 1; }

}  // namespace motes

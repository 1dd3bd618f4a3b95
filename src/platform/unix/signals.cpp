#include "platform/signals.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <map>

namespace motes {
namespace {

using SignalHandler = void (*)(int);

// A signal handler can reach nothing but globals.
std::atomic<int> stop_requests = 0;
std::atomic<int> max_stop_requests = 1;

/// Ctrl+C, `kill`, a closed terminal, and a closed pipe.
constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

void count_stop_request(int signal) {
  if (signal == SIGHUP || signal == SIGPIPE) {
    // These repeat without any act of the user, so they count only as the first request.
    int none = 0;
    stop_requests.compare_exchange_strong(none, 1);
    return;
  }
  const int count = ++stop_requests;
  if (count >= max_stop_requests) std::signal(signal, SIG_DFL);
}

/// Returns the previous handler. Under `nohup`, SIGHUP stays ignored.
SignalHandler set_handler(int signal, SignalHandler handler) {
  const SignalHandler previous = std::signal(signal, handler);
  if (signal == SIGHUP && previous == SIG_IGN) std::signal(signal, SIG_IGN);
  return previous;
}

}  // namespace

void treat_file_size_limit_as_error() { set_handler(SIGXFSZ, SIG_IGN); }

void treat_hangup_as_termination() {
  set_handler(SIGHUP, [](int) { std::raise(SIGTERM); });
  set_handler(SIGPIPE, SIG_IGN);
}

struct Interruption::PreviousHandlers {
  std::map<int, SignalHandler> by_signal;
};

Interruption::Interruption(Second second) : previous_(std::make_unique<PreviousHandlers>()) {
  stop_requests = 0;
  max_stop_requests = second == Second::is_noted ? 2 : 1;
  for (const int signal : stop_signals)
    previous_->by_signal[signal] = set_handler(signal, count_stop_request);
}

Interruption::~Interruption() {
  for (const auto& [signal, handler] : previous_->by_signal) std::signal(signal, handler);
}

bool Interruption::requested() { return stop_requests > 0; }

bool Interruption::requested_again() { return stop_requests > 1; }

}  // namespace motes

#include "io/signals.hpp"

#include <array>
#include <atomic>
#include <csignal>

namespace motes {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<int> stop_requests = 0;
std::atomic<int> max_stop_requests = 1;

/// Ctrl+C, `kill`, a terminal that closes, and a reader that has had enough.
constexpr std::array stopping_signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

void note_stop_request(int signal) {
  if (signal == SIGHUP || signal == SIGPIPE) {
    // These repeat without anyone insisting, so they count only as the first request.
    int none = 0;
    stop_requests.compare_exchange_strong(none, 1);
  } else if (++stop_requests >= max_stop_requests) {
    std::signal(signal, SIG_DFL);
  }
}

/// Returns the handler before. The wish of a `nohup` stands.
auto set_handler(int signal, void (*handler)(int)) {
  const auto earlier = std::signal(signal, handler);
  if (signal == SIGHUP && earlier == SIG_IGN) std::signal(signal, SIG_IGN);
  return earlier;
}

}  // namespace

void treat_hangup_as_termination() {
  set_handler(SIGHUP, [](int) { std::raise(SIGTERM); });
  set_handler(SIGPIPE, SIG_IGN);
}

Interruption::Interruption(Second second) {
  stop_requests = 0;
  max_stop_requests = second == Second::is_noted ? 2 : 1;
  for (const int signal : stopping_signals)
    earlier_[signal] = set_handler(signal, note_stop_request);
}

Interruption::~Interruption() {
  for (const auto& [signal, handler] : earlier_) std::signal(signal, handler);
}

bool Interruption::requested() { return stop_requests > 0; }

bool Interruption::requested_again() { return stop_requests > 1; }

}  // namespace motes

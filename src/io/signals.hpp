#pragma once

#include <map>

/// What the operating system's requests to stop do.
namespace motes {

/// For the window, which SDL closes in order on SIGTERM. A terminal that closes does the same, and
/// a connection that breaks is an error instead of the end.
void treat_hangup_as_termination();

/// While it lives, the first Ctrl+C only asks to stop, so that a run can write its outputs.
class Interruption {
 public:
  /// What a second Ctrl+C or `kill` does. A third always ends the process.
  enum class Second { ends_process, is_noted };

  explicit Interruption(Second second = Second::ends_process);
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  static bool requested();
  static bool requested_again();

 private:
  std::map<int, void (*)(int)> earlier_;
};

}  // namespace motes

#pragma once

#include <memory>

/// How the process answers Ctrl+C, `kill`, and the system's other requests to stop.
namespace motes {

/// Makes writing past a limit on file sizes fail as on a full disk, instead of ending the process.
void treat_file_size_limit_as_error();

/// For the window, which closes and saves its work when the process is asked to terminate. Makes a
/// closed terminal do the same, and a broken connection an error instead of the process's end.
void treat_hangup_as_termination();

/// While one exists, the first Ctrl+C only sets a flag, so that a run can stop and write its
/// outputs. There can be one at a time.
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
  struct PreviousHandlers;

  std::unique_ptr<PreviousHandlers> previous_;
};

}  // namespace motes

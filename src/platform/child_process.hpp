#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace motes {

/// Called several times a second during a wait for another program, and returns true to end the
/// wait. With an empty function, the wait has no limit.
using GiveUp = std::function<bool()>;

/// Another program, started without a shell, that reads data from its standard input.
class ChildProcess {
 public:
  /// Thrown by `write` and `wait` when `give_up` returns true.
  class GivenUp : public std::exception {};

  /// `command` is the program's name and its arguments. Throws std::system_error if the program
  /// cannot be started.
  ChildProcess(const std::vector<std::string>& command, GiveUp give_up);
  /// Kills the program, and any that it has started, unless `wait` has seen it exit.
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Returns false if the program has closed its input.
  bool write(std::span<const std::uint8_t> bytes);
  /// Closes the program's input, waits for it to exit, and returns whether it succeeded.
  bool wait();
  /// The end of what the program has written to its standard output and standard error.
  std::string output_tail(std::size_t max_bytes) const;

 private:
  struct Handles;

  GiveUp give_up_;
  std::unique_ptr<Handles> handles_;
};

/// What to tell a user whose system lacks a program: a sentence without its period.
std::string how_to_install(const std::string& program);

}  // namespace motes

#pragma once

#include <sys/types.h>

#include <cstdio>
#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace motes {

/// Asked several times a second while another program keeps us waiting. Empty means never.
using GiveUp = std::function<bool()>;

/// Another program, started without a shell, that is fed through its standard input. It is killed
/// if nobody waits for it.
class ChildProcess {
 public:
  /// Thrown by `feed` and `wait` when `give_up` says so.
  class GivenUp : public std::exception {};

  /// Throws std::system_error if it cannot be started.
  ChildProcess(const std::vector<std::string>& command, GiveUp give_up);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Returns false if it has stopped reading.
  bool feed(std::span<const std::uint8_t> bytes) const;
  /// Ends its input, and returns whether it then exits with success.
  bool wait();
  /// The last few lines that it wrote, as one line, once it has ended.
  std::string last_words() const;

 private:
  void check_patience() const;

  GiveUp give_up_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> output_{std::tmpfile(), std::fclose};
  int input_ = -1;
  pid_t id_ = 0;
};

}  // namespace motes

#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace motes {

/// Another program, started without a shell, that is fed through its standard input. It is killed
/// if nobody waits for it.
class ChildProcess {
 public:
  /// Throws std::system_error if it cannot be started.
  explicit ChildProcess(const std::vector<std::string>& command);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Returns false if it has stopped reading.
  bool feed(std::span<const std::uint8_t> bytes) const;
  /// Ends its input, and returns whether it then exits with success.
  bool wait();
  /// The first line that it wrote, once it has ended.
  std::string first_words() const;

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> output_{std::tmpfile(), std::fclose};
  int input_ = -1;
  pid_t id_ = 0;
};

}  // namespace motes

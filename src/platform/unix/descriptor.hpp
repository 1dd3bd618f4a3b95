#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace motes {

/// Added to a socket's type, it keeps child processes from inheriting the socket. macOS has no such
/// flag, and closes a child's descriptors as it starts instead.
#ifdef __APPLE__
inline constexpr int close_on_exec = 0;
#else
inline constexpr int close_on_exec = SOCK_CLOEXEC;
#endif

/// Owns a file descriptor. A negative number stands for none.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  ~Descriptor() { reset(); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int get() const { return number_; }

  void reset(int number = -1) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }

 private:
  int number_;
};

[[noreturn]] inline void throw_system_error(int code = errno) {
  throw std::system_error(code, std::generic_category());
}

}  // namespace motes

#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace motes {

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

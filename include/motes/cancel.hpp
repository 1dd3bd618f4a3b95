#pragma once

#include <exception>

namespace motes {

/// Unwinds work that the user no longer wants, such as a step that takes minutes.
class Canceled : public std::exception {
 public:
  /// A fixed text, which is not meant for the user.
  const char* what() const noexcept override { return "canceled"; }
};

/// Throws Canceled if the work that this thread is doing has been abandoned. It takes about a
/// nanosecond. Passes and `parallel_for` call it by themselves, so a model needs it only in its own
/// long serial loops. A step may be left half done, since the engine restores the world.
void throw_if_canceled();

}  // namespace motes

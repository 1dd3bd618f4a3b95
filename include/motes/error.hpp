#pragma once

#include <stdexcept>

namespace motes {

/// A mistake in what the user supplied. The message is written for them: it names the key or line,
/// what was found and what is allowed.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace motes

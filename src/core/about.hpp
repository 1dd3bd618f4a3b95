#pragma once

#include <string>

#include "motes/error.hpp"

namespace motes {

/// Runs `work`, and puts `subject` in front of the message of any InputError.
template <class Work>
auto about(const std::string& subject, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(subject + ": " + error.what());
  }
}

}  // namespace motes

#pragma once

#include <string>

/// Facts about the computer that Motes runs on.
namespace motes {

/// Its name on the network.
std::string computer_name();

/// The processor's make and model, or "unknown".
std::string processor_name();

}  // namespace motes

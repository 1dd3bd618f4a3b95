#pragma once

#include "play/simulation.hpp"

namespace motes {

/// With the digits that every file and summary gives it.
std::string hash_text(const World& world);

}  // namespace motes

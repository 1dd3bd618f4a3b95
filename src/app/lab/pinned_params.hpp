#pragma once

#include "app/session/session.hpp"

namespace motes {

/// The scene's pinned keys that lead to a value just now. A part has its path as its label.
std::vector<Param> pinned_params(const Session& session);

}  // namespace motes

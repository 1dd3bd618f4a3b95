#pragma once

#include <optional>

#include "motes/value.hpp"

namespace motes {

/// A dropdown with the usual aspects and a field for any other. Returns what the user has just
/// chosen or typed.
std::optional<Value> pick_aspect(const Value& value, float width);

}  // namespace motes

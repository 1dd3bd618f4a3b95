#pragma once

#include <optional>

#include "motes/value.hpp"

namespace motes {

/// The control of a palette parameter: a swatch that opens a menu of swatches. Returns the new
/// value if the user chose one.
std::optional<Value> pick_palette(const Value& value, float width);

}  // namespace motes

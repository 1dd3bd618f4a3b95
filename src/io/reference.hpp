#pragma once

#include <string>

#include "motes/model.hpp"

/// A model's parameter table, described for people and for programs.
namespace motes {

/// Such as "0 to 1" or "square, disc".
std::string allowed_values(const Param& param);

/// What `describe --json` prints.
Value reference_value(const ModelInfo& info);

}  // namespace motes

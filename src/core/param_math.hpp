#pragma once

#include "motes/roles.hpp"

namespace motes {

bool holds(const Condition& condition, const Params& params);
/// Whether the panel shows the parameter while the others have these values.
bool is_shown(const Param& param, const Params& params);

}  // namespace motes

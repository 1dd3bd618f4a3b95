#include "core/param_math.hpp"

namespace motes {

bool holds(const Condition& condition, const Params& params) {
  return params[condition.key] == condition.value;
}

bool is_shown(const Param& param, const Params& params) {
  return !param.shown_if || holds(*param.shown_if, params);
}

}  // namespace motes

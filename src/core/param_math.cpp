#include "core/param_math.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace motes {

std::size_t count_in(const Params& params) {
  return params.has("count") ? static_cast<std::size_t>(params["count"].number()) : 0;
}

bool holds(const Condition& condition, const Params& params) {
  return params[condition.key] == condition.value;
}

bool is_shown(const Param& param, const Params& params) {
  return !param.shown_if || holds(*param.shown_if, params);
}

Change scaled(const Params& params, const std::string& key, double factor) {
  const Param& param = params.declaration(key);
  const double value = params[key].number() * factor;
  return {key, std::clamp(param.kind == Kind::integer ? std::round(value) : rounded(value, 6),
                          param.limits.min, param.limits.max)};
}

}  // namespace motes

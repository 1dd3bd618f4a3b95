#include "core/columns.hpp"

#include <fmt/core.h>

#include <cfloat>

#include "motes/error.hpp"

namespace motes {

void check_column(const Column& column, std::span<const float> values) {
  const Range limits = column.words.empty()
                           ? column.limits.value_or(Range{-FLT_MAX, FLT_MAX})
                           : Range{0, static_cast<double>(column.words.size() - 1)};
  for (const float value : values) {
    if (!(value >= limits.min && value <= limits.max)) {
      throw InputError(fmt::format("the column {} holds {}, but must be from {} to {}", column.name,
                                   value, limits.min, limits.max));
    }
  }
}

}  // namespace motes

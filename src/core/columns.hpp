#pragma once

#include "motes/particles.hpp"

namespace motes {

inline constexpr std::size_t max_columns = 32;

/// Throws InputError unless every value is finite and within the column's limits or words.
void check_column(const Column& column, std::span<const float> values);

}  // namespace motes

#pragma once

#include <string_view>

#include "rule/algebra.hpp"

namespace motes::rule {

/// A built-in function that depends on nothing but its arguments.
struct PureFunction {
  std::string_view name;
  /// A letter for each argument: `n` for a number, `v` for a vector, and `a` for either, if all
  /// such arguments are alike.
  std::string_view types;
  Quantity (*expand)(Algebra& algebra, std::span<const Quantity> arguments);
  bool only_in_2d = false;
};

/// Null if there is none of that name.
const PureFunction* find_pure_function(std::string_view name);

/// x - m * floor(x / m), with an exact division.
Number modulo(Number x, Number m);

inline constexpr double pi = 3.14159265358979323846;
inline constexpr float tau = static_cast<float>(2 * pi);

}  // namespace motes::rule

#pragma once

#include <string>
#include <vector>

#include "rule/algebra.hpp"

namespace motes::rule {

/// A name that a formula may use, besides `pi`, `tau` and the functions of numbers and vectors.
struct Given {
  std::string name;
  /// One value, or for a name that is called with a fixed whole number, like `midi(7)`, one for
  /// each such number.
  std::vector<Number> values;
};

/// Adds a single expression, which must be a number, to a form. Throws TextError.
Number expand_formula(Algebra& algebra, std::string_view text, std::span<const Given> given);

/// A single expression that the host evaluates, with the same bits on every machine.
class Formula {
 public:
  struct Input {
    std::string name;
    std::size_t count = 1;  ///< Above 1, the formula writes `name(0)` to `name(count - 1)`.
  };

  /// Throws TextError.
  Formula(std::string_view text, std::span<const Input> inputs);

  /// `values` has those of all inputs, one after the other.
  float operator()(std::span<const float> values) const;
  /// Whether the result depends on the value at this place.
  bool reads(std::size_t place) const;

 private:
  std::vector<Node> nodes_;
  NodeId result_ = 0;
};

}  // namespace motes::rule

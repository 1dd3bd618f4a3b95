#include "rule/algebra.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <optional>

namespace motes::rule {
namespace {

/// Up to this exponent a power is multiplied out, which is quick and still accurate.
constexpr float max_multiplied_exponent = 16;

Number whole_power(Number base, unsigned exponent) {
  if (exponent <= 1) return exponent == 1 ? base : base.constant(1);
  const Number root = whole_power(base, exponent / 2);
  const Number square = root * root;
  return exponent % 2 == 1 ? square * base : square;
}

/// The `t` of a vector that is `d * t`.
std::optional<Number> factor_on_offset(const Quantity& vector) {
  std::optional<Number> shared;
  for (std::size_t axis = 0; axis < vector.size(); ++axis) {
    Form& form = *vector[axis].form;
    const Node& node = vector[axis].node();
    if (node.op != Op::multiply) return std::nullopt;
    const auto is_offset = [&](NodeId id) {
      return form[id].op == Op::offset && form[id].index == axis;
    };
    if (is_offset(node.operand[0]) == is_offset(node.operand[1])) return std::nullopt;
    const NodeId factor = node.operand[is_offset(node.operand[0]) ? 1 : 0];
    if (shared && shared->id != factor) return std::nullopt;
    shared = Number{&form, factor};
  }
  return shared;
}

}  // namespace

Number is_finite(Number x) { return apply(Op::less_equal, apply(Op::abs, x), x.constant(FLT_MAX)); }

Scope Quantity::scope() const {
  Scope widest = Scope::constant;
  for (const Number part : *this) widest = std::max(widest, part.node().scope);
  return widest;
}

Number dot(const Quantity& a, const Quantity& b) {
  Number total = a[0] * b[0];
  for (std::size_t axis = 1; axis < a.size(); ++axis) total = total + a[axis] * b[axis];
  return total;
}

Quantity select(Number condition, const Quantity& yes, const Quantity& no) {
  return by_axis(yes.size(),
                 [&](std::size_t axis) { return select(condition, yes[axis], no[axis]); });
}

Quantity Algebra::offset() {
  return by_axis(dimensions_,
                 [&](std::size_t axis) { return leaf(Op::offset, Scope::pair, axis); });
}

Number Algebra::distance() { return length(offset()); }

Quantity Algebra::direction() {
  return product(offset(), apply(Op::if_apart, distance2(), 1.0f / distance(), constant(0)));
}

Quantity Algebra::product(const Quantity& value, Number factor) {
  // (d * t) * f is d * (t * f), which saves a multiplication for each axis but one.
  if (const auto inner = value.is_vector() ? factor_on_offset(value) : std::nullopt) {
    const Quantity along = offset();
    return by_axis(value.size(), [&](std::size_t axis) { return along[axis] * (*inner * factor); });
  }
  return by_axis(value.size(), [&](std::size_t axis) { return value[axis] * factor; });
}

Quantity Algebra::quotient(const Quantity& value, Number divisor) {
  // Among neighbors, a reciprocal pays if it is computed once for all of them or for all axes, or
  // if it is the one that `e` needs anyway.
  const bool reciprocal_is_shared = divisor.node().scope != Scope::pair || value.is_vector();
  const bool continuous =
      std::all_of(value.begin(), value.end(), [&](Number part) { return is_continuous(part); });
  if (!(continuous && reciprocal_is_shared) && divisor.id != distance().id)
    return by_axis(value.size(), [&](std::size_t axis) { return value[axis] / divisor; });
  const Quantity result = product(value, 1.0f / divisor);
  for (std::size_t axis = 0; axis < value.size(); ++axis) {
    if (result[axis].id != value[axis].id)
      quotients_.try_emplace(result[axis].id, value[axis], divisor);
  }
  return result;
}

Number Algebra::floor(Number x) {
  // A product with a reciprocal can fall just short of a whole quotient.
  const auto written = quotients_.find(x.id);
  return apply(Op::floor,
               written == quotients_.end() ? x : written->second.first / written->second.second);
}

Number Algebra::power(Number base, Number exponent) {
  const float value = form_.is_constant(exponent.id) ? form_.value(exponent.id) : NAN;
  const float size = std::abs(value);
  if (!(size <= max_multiplied_exponent) || 2 * size != std::floor(2 * size))
    return apply(Op::pow, base, exponent);
  const auto whole = static_cast<unsigned>(size);
  const bool has_half = size != std::floor(size);
  Number result = whole_power(base, whole);
  if (lengths_.contains(base.id)) {  // The square of a length needs no root.
    result = whole_power({&form_, base.node().operand[0]}, whole / 2);
    if (whole % 2 == 1) result = result * base;
  }
  if (has_half) result = result * apply(Op::sqrt, base);
  return value < 0 ? 1.0f / result : result;
}

Number Algebra::length(const Quantity& vector) {
  const Quantity along = offset();
  const bool is_offset = std::equal(vector.begin(), vector.end(), along.begin(), along.end(),
                                    [](Number a, Number b) { return a.id == b.id; });
  const Number result = apply(Op::sqrt, is_offset ? distance2() : dot(vector, vector));
  if (!form_.is_constant(result.id)) lengths_.insert(result.id);
  return result;
}

Quantity Algebra::sum(const Quantity& term) {
  Number finite = constant(1);
  for (const Number part : term) finite = finite * is_finite(part);
  return by_axis(term.size(), [&](std::size_t axis) {
    const Number at_same_place = select(finite, term[axis], constant(0));
    if (at_same_place.id == term[axis].id) return apply(Op::sum, term[axis]);
    return apply(Op::sum, apply(Op::if_apart, distance2(), term[axis], at_same_place));
  });
}

bool Algebra::is_continuous(Number x) {
  while (continuous_.size() <= x.id) {
    const Node& node = form_[static_cast<NodeId>(continuous_.size())];
    const auto operand = [&](NodeId id) -> bool { return continuous_[id]; };
    switch (node.op) {
      case Op::offset:
      case Op::distance2: continuous_.push_back(true); break;
      case Op::floor:
      case Op::less:
      case Op::less_equal:
      case Op::equal:
      case Op::not_equal: continuous_.push_back(false); break;
      case Op::select:
        continuous_.push_back(operand(node.operand[1]) && operand(node.operand[2]));
        break;
      case Op::if_apart: continuous_.push_back(operand(node.operand[1])); break;
      default:
        continuous_.push_back(node.is_pure() && std::ranges::any_of(node.operands(), operand));
    }
  }
  return continuous_[x.id];
}

}  // namespace motes::rule

#include "rule/functions.hpp"

#include <algorithm>

namespace motes::rule {
namespace {

using Arguments = std::span<const Quantity>;

template <Op op>
Quantity of_one(Algebra& /*algebra*/, Arguments x) {
  return apply(op, x[0][0]);
}

template <Op op>
Quantity of_two(Algebra& /*algebra*/, Arguments x) {
  return apply(op, x[0][0], x[1][0]);
}

/// sqrt(1 - x^2), accurate near the ends too.
Number other_side(Number x) { return apply(Op::sqrt, (1.0f - x) * (x + 1.0f)); }

Quantity expand_mix(Algebra& /*algebra*/, Arguments x) {
  // This form gives exactly a at 0 and exactly b at 1.
  const Number t = x[2][0];
  return by_axis(x[0].size(),
                 [&](std::size_t axis) { return x[0][axis] * (1.0f - t) + x[1][axis] * t; });
}

Quantity expand_smoothstep(Algebra& algebra, Arguments x) {
  const Number share = algebra.quotient(x[2][0] - x[0][0], x[1][0] - x[0][0])[0];
  const Number t = clamp(share, algebra.constant(0), algebra.constant(1));
  return t * t * (3.0f - 2.0f * t);
}

Quantity expand_unit(Algebra& algebra, Arguments x) {
  const Number size = algebra.length(x[0]);
  return algebra.quotient(x[0], select(size, size, algebra.constant(1)));
}

Quantity expand_limit(Algebra& algebra, Arguments x) {
  const Number size = algebra.length(x[0]);
  const Number longest = apply(Op::max, algebra.constant(0), x[1][0]);
  return algebra.product(x[0], select(less(longest, size), longest / size, algebra.constant(1)));
}

Quantity expand_cross(Algebra& algebra, Arguments x) {
  const auto part = [&](std::size_t axis) {
    const std::size_t i = (axis + 1) % 3;
    const std::size_t j = (axis + 2) % 3;
    return x[0][i] * x[1][j] - x[0][j] * x[1][i];
  };
  return algebra.dimensions() == 2 ? Quantity(part(2)) : by_axis(3, part);
}

Quantity expand_angle(Algebra& algebra, Arguments x) {
  const Number signed_angle = apply(Op::atan2, x[0][1], x[0][0]);
  return select(less(signed_angle, algebra.constant(0)), signed_angle + tau, signed_angle);
}

Quantity expand_rotate(Algebra& /*algebra*/, Arguments x) {
  const Number cosine = apply(Op::cos, x[1][0]);
  const Number sine = apply(Op::sin, x[1][0]);
  Quantity turned = x[0][0] * cosine - x[0][1] * sine;
  turned.push_back(x[0][0] * sine + x[0][1] * cosine);
  return turned;
}

constexpr PureFunction pure_functions[] = {
    {"if", "naa", [](Algebra&, Arguments x) { return select(x[0][0], x[1], x[2]); }},
    {"abs", "n", of_one<Op::abs>},
    {"sign", "n",
     [](Algebra& algebra, Arguments x) -> Quantity {
       return less(algebra.constant(0), x[0][0]) - less(x[0][0], algebra.constant(0));
     }},
    {"floor", "n",
     [](Algebra& algebra, Arguments x) -> Quantity { return algebra.floor(x[0][0]); }},
    {"round", "n",
     [](Algebra&, Arguments x) -> Quantity { return apply(Op::floor, x[0][0] + 0.5f); }},
    {"sqrt", "n", of_one<Op::sqrt>},
    {"exp", "n", of_one<Op::exp>},
    {"log", "n", of_one<Op::log>},
    {"sin", "n", of_one<Op::sin>},
    {"cos", "n", of_one<Op::cos>},
    {"tan", "n",
     [](Algebra&, Arguments x) -> Quantity {
       return apply(Op::sin, x[0][0]) / apply(Op::cos, x[0][0]);
     }},
    {"asin", "n",
     [](Algebra&, Arguments x) -> Quantity {
       return apply(Op::atan2, x[0][0], other_side(x[0][0]));
     }},
    {"acos", "n",
     [](Algebra&, Arguments x) -> Quantity {
       return apply(Op::atan2, other_side(x[0][0]), x[0][0]);
     }},
    {"tanh", "n", of_one<Op::tanh>},
    {"atan2", "nn", of_two<Op::atan2>},
    {"min", "nn", of_two<Op::min>},
    {"max", "nn", of_two<Op::max>},
    {"mod", "nn", [](Algebra&, Arguments x) -> Quantity { return modulo(x[0][0], x[1][0]); }},
    {"clamp", "nnn",
     [](Algebra&, Arguments x) -> Quantity { return clamp(x[0][0], x[1][0], x[2][0]); }},
    {"mix", "aan", expand_mix},
    {"smoothstep", "nnn", expand_smoothstep},
    {"length", "v", [](Algebra& algebra, Arguments x) -> Quantity { return algebra.length(x[0]); }},
    {"dot", "vv", [](Algebra&, Arguments x) -> Quantity { return dot(x[0], x[1]); }},
    {"unit", "v", expand_unit},
    {"limit", "vn", expand_limit},
    {"cross", "vv", expand_cross},
    {"angle", "v", expand_angle, true},
    {"rotate", "vn", expand_rotate, true}};

}  // namespace

const PureFunction* find_pure_function(std::string_view name) {
  const PureFunction* found = std::ranges::find(pure_functions, name, &PureFunction::name);
  return found == std::end(pure_functions) ? nullptr : found;
}

Number modulo(Number x, Number m) { return x - m * apply(Op::floor, x / m); }

}  // namespace motes::rule

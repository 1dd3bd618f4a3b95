#include "rule/expander.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "rule/functions.hpp"
#include "rule/hints.hpp"
#include "rule/limits.hpp"
#include "rule/names.hpp"

namespace motes::rule {
namespace {

/// Functions that only pass their arguments on cost no operation, but they do cost time.
constexpr std::size_t max_visits = 20 * max_operations;
/// Keeps the stack small: an expression may nest, and so may each function that it calls.
constexpr int max_expanded_depth = 8 * max_nesting;

const char* type_name(std::size_t size) { return size > 1 ? "a vector" : "a number"; }

[[noreturn]] void refuse_size(Span span) {
  throw TextError(span, fmt::format("with its functions expanded, this is beyond the limit of {} "
                                    "operations",
                                    with_commas(max_operations)));
}

Number truth(Number x) {
  const Op op = x.node().op;
  return op >= Op::less && op <= Op::not_equal ? x : apply(Op::not_equal, x, x.constant(0));
}

Number compare_or_join(std::string_view sign, Number a, Number b) {
  if (sign == "<") return apply(Op::less, a, b);
  if (sign == ">") return apply(Op::less, b, a);
  if (sign == "<=") return apply(Op::less_equal, a, b);
  if (sign == ">=") return apply(Op::less_equal, b, a);
  if (sign == "==") return apply(Op::equal, a, b);
  if (sign == "!=") return apply(Op::not_equal, a, b);
  return apply(sign == "and" ? Op::min : Op::max, truth(a), truth(b));
}

}  // namespace

std::size_t axis_named(const Token& component, const Quantity& value) {
  if (!value.is_vector()) {
    throw TextError(component.span, fmt::format("only a vector has a part {}, but this is a number",
                                                code(component.text)));
  }
  const std::string_view axes = std::string_view("xyz").substr(0, value.size());
  const std::size_t axis = component.text.size() == 1 ? axes.find(component.text) : axes.npos;
  if (axis != axes.npos) return axis;
  if (component.text == "z")
    throw TextError(component.span, "a vector has `.z` only in 3-D, with `set dimensions = 3`");
  throw TextError(component.span,
                  fmt::format("a vector has no {}; it has {}, and its size is `length(v)`",
                              code(component.text),
                              value.size() == 2 ? "`.x` and `.y`" : "`.x`, `.y` and `.z`"));
}

void Expander::require_size(const Quantity& value, std::size_t size, Span span,
                            std::string_view user) {
  if (value.size() == size) return;
  std::string message =
      fmt::format("{} {}, but this is {}", user, type_name(size), type_name(value.size()));
  if (size > 1)
    message +=
        size == 2 ? "; write a vector like `vec(0, 0)`" : "; write a vector like `vec(0, 0, 0)`";
  throw TextError(span, message);
}

void Expander::require_arguments(const Expression& call, std::size_t count, std::string usage) {
  if (call.operands.size() == count) return;
  const std::string_view advice =
      usage.empty() ? wrong_arguments(call.word.text, call.operands.size()) : "";
  if (usage.empty()) usage = find_built_in(call.word.text, BuiltInName::Kind::function)->usage;
  throw TextError(
      call.span,
      fmt::format("{} takes {} argument{}, but here it has {}; {}", code(call.word.text), count,
                  count == 1 ? "" : "s", call.operands.size(),
                  fmt::format("write {}{}{}", code(usage), advice.empty() ? "" : "; ", advice)));
}

void Expander::count_operation(Span span) {
  if (++operations_ > max_operations) refuse_size(span);
}

std::optional<Number> Expander::mathematical_constant(std::string_view name) const {
  if (name == "pi") return algebra_.constant(tau / 2);
  if (name == "tau") return algebra_.constant(tau);
  return std::nullopt;
}

Quantity Expander::expand(const Expression& expression) {
  if (++visits_ > max_visits) refuse_size(expression.span);
  if (++depth_ > max_expanded_depth) {
    throw TextError(expression.span,
                    fmt::format("with its functions expanded, this is beyond the limit of {} "
                                "levels of nesting",
                                max_nesting));
  }
  const Quantity value = expand_unchecked(expression);
  --depth_;
  return value;
}

Number Expander::expand_number(const Expression& expression, std::string_view user) {
  const Quantity value = expand(expression);
  require_size(value, 1, expression.span, user);
  return value[0];
}

Quantity Expander::expand_unchecked(const Expression& expression) {
  const std::vector<Expression>& operands = expression.operands;
  switch (expression.kind) {
    case Expression::Kind::number: return algebra_.constant(static_cast<float>(expression.number));
    case Expression::Kind::name: return expand_name(expression);
    case Expression::Kind::call: return expand_call(expression);
    case Expression::Kind::member: return expand_member(expression);
    case Expression::Kind::unary: {
      count_operation(expression.word.span);
      if (expression.word.text == "not")
        return apply(Op::equal, expand_number(operands[0], "`not` needs"), algebra_.constant(0));
      const Quantity value = expand(operands[0]);
      return by_axis(value.size(), [&](std::size_t axis) { return -value[axis]; });
    }
    case Expression::Kind::chain: break;
  }
  Quantity value = expand(operands[0]);
  for (std::size_t i = 1; i < operands.size(); ++i) {
    value =
        combine(expression.operators[i - 1], value, operands[0].span.through(operands[i - 1].span),
                expand(operands[i]), operands[i].span);
  }
  return value;
}

Quantity Expander::combine(const Token& sign, const Quantity& left, Span left_span,
                           const Quantity& right, Span right_span) {
  count_operation(sign.span);
  if (sign.text == "+" || sign.text == "-") {
    if (left.size() != right.size()) {
      throw TextError(
          sign.span, fmt::format("{} needs two numbers or two vectors, but it has {} "
                                 "and {}; `vec(...)` makes a vector",
                                 code(sign.text), type_name(left.size()), type_name(right.size())));
    }
    const Op op = sign.text == "+" ? Op::add : Op::subtract;
    return by_axis(left.size(),
                   [&](std::size_t axis) { return apply(op, left[axis], right[axis]); });
  }
  if (sign.text == "*") {
    if (left.is_vector() && right.is_vector())
      throw TextError(sign.span, "two vectors do not multiply; write `dot(a, b)` or `cross(a, b)`");
    return right.is_vector() ? algebra_.product(right, left[0]) : algebra_.product(left, right[0]);
  }
  if (right.is_vector() || (left.is_vector() && sign.text != "/")) {
    throw TextError(left.is_vector() && sign.text != "/" ? left_span : right_span,
                    fmt::format("{} needs a number here, but this is a vector; its size is "
                                "`length(v)`",
                                code(sign.text)));
  }
  if (sign.text == "/") return algebra_.quotient(left, right[0]);
  if (sign.text == "^") return algebra_.power(left[0], right[0]);
  return compare_or_join(sign.text, left[0], right[0]);
}

Quantity Expander::expand_member(const Expression& member) {
  if (const auto own = expand_own_member(member)) return *own;
  const Quantity whole = expand(member.operands[0]);
  return whole[axis_named(member.word, whole)];
}

Quantity Expander::expand_vector(const Expression& call) {
  const std::size_t size = algebra_.dimensions();
  if (size == 2 && call.operands.size() == 3)
    throw TextError(call.span, "a vector has three parts only in 3-D, with `set dimensions = 3`");
  require_arguments(call, size, size == 2 ? "vec(x, y)" : "vec(x, y, z)");
  return by_axis(
      size, [&](std::size_t axis) { return expand_number(call.operands[axis], "`vec` needs"); });
}

Quantity Expander::expand_call(const Expression& call) {
  if (const auto own = expand_own_call(call)) return *own;
  count_operation(call.word.span);
  if (call.word.text == "vec") return expand_vector(call);
  const PureFunction* function = find_pure_function(call.word.text);
  if (function == nullptr) refuse_unknown_function(call);
  const std::string name = code(function->name);
  if (function->only_in_2d && algebra_.dimensions() != 2)
    throw TextError(call.word.span, name + " works only in 2-D; in 3-D use `dot` and `cross`");
  require_arguments(call, function->types.size());

  std::vector<Quantity> arguments;
  for (const Expression& operand : call.operands) {
    const char type = function->types[arguments.size()];
    const Quantity& argument = arguments.emplace_back(expand(operand));
    if (type == 'a') {
      const std::size_t first = function->types.find('a');
      const std::size_t size = std::max(argument.size(), arguments[first].size());
      const std::string user = name + " needs two values of one kind: the other is";
      require_size(arguments[first], size, call.operands[first].span, user);
      require_size(argument, size, operand.span, user);
    } else {
      require_size(argument, type == 'n' ? 1 : algebra_.dimensions(), operand.span,
                   name + " needs");
    }
  }
  return function->expand(algebra_, arguments);
}

}  // namespace motes::rule

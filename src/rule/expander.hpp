#pragma once

#include <optional>
#include <string>

#include "rule/algebra.hpp"
#include "rule/parser.hpp"

namespace motes::rule {

/// Checks the types of expressions and turns them into nodes. It knows the operators and the pure
/// functions; what names mean is left to a rule or a formula. All failures are TextErrors.
class Expander {
 public:
  explicit Expander(Algebra& algebra) : algebra_(algebra) {}
  virtual ~Expander() = default;

  Quantity expand(const Expression& expression);
  Number expand_number(const Expression& expression, std::string_view user);
  /// `sign` is an operator with two operands; the spans are theirs.
  Quantity combine(const Token& sign, const Quantity& left, Span left_span, const Quantity& right,
                   Span right_span);

  /// Throws unless the value has `size` parts. `user` is what needs it, such as "`vel` is".
  static void require_size(const Quantity& value, std::size_t size, Span span,
                           std::string_view user);

 protected:
  virtual Quantity expand_name(const Expression& name) = 0;
  /// Both give nothing for what has its usual meaning.
  virtual std::optional<Quantity> expand_own_call(const Expression& call) = 0;
  virtual std::optional<Quantity> expand_own_member(const Expression& /*member*/) { return {}; }
  [[noreturn]] virtual void refuse_unknown_function(const Expression& call) const = 0;

  Algebra& algebra() const { return algebra_; }
  /// `pi` or `tau`.
  std::optional<Number> mathematical_constant(std::string_view name) const;
  void count_operation(Span span);
  /// `usage` shows the right form; without it, that of the built-in function.
  static void require_arguments(const Expression& call, std::size_t count, std::string usage = {});

 private:
  Quantity expand_unchecked(const Expression& expression);
  Quantity expand_member(const Expression& member);
  Quantity expand_call(const Expression& call);
  Quantity expand_vector(const Expression& call);

  Algebra& algebra_;
  std::size_t operations_ = 0;
  std::size_t visits_ = 0;
  int depth_ = 0;
};

/// 0, 1 or 2 for the token `x`, `y` or `z` of a value. Throws TextError if it has no such part.
std::size_t axis_named(const Token& component, const Quantity& value);

}  // namespace motes::rule

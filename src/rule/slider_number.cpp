#include "rule/slider_number.hpp"

#include <cfloat>
#include <cmath>

#include "core/text.hpp"
#include "rule/functions.hpp"

namespace motes::rule {

double slider_number(const Expression& expression) {
  const std::vector<Expression>& operands = expression.operands;
  const std::string_view word = expression.word.text;
  if (expression.kind == Expression::Kind::number) return expression.number;
  if (expression.kind == Expression::Kind::name && (word == "pi" || word == "tau"))
    return word == "pi" ? pi : 2 * pi;
  if (expression.kind == Expression::Kind::unary && word == "-") return -slider_number(operands[0]);
  constexpr std::string_view arithmetic = "+-*/^";
  if (expression.kind != Expression::Kind::chain ||
      arithmetic.find(expression.operators[0].text) == arithmetic.npos) {
    throw TextError(expression.span,
                    "a slider's value and range take only numbers, `pi`, `tau` and arithmetic");
  }
  double value = slider_number(operands[0]);
  for (std::size_t i = 1; i < operands.size(); ++i) {
    const double next = slider_number(operands[i]);
    switch (expression.operators[i - 1].text[0]) {
      case '+': value += next; break;
      case '-': value -= next; break;
      case '*': value *= next; break;
      case '/': value /= next; break;
      default: value = rounded(std::pow(value, next), 12);  // C libraries differ in the last bit.
    }
  }
  if (std::abs(value) <= FLT_MAX) return value;
  throw TextError(expression.span, "this is not a finite number");
}

}  // namespace motes::rule

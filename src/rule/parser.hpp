#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "motes/value.hpp"
#include "rule/lexer.hpp"

namespace motes::rule {

struct Expression {
  enum class Kind {
    number,
    name,
    call,    ///< Of the function `word`.
    member,  ///< The operand's `.word`.
    unary,   ///< `word` is "-" or "not".
    chain,   ///< Operands with `operators` between them, from left to right. A long sum is one
             ///< chain, so that the depth of the tree is bounded by the nesting of the text.
  };

  Kind kind = Kind::number;
  Span span;  ///< Of the whole expression.
  Token word{};
  double number = 0;
  std::vector<Expression> operands{};
  std::vector<Token> operators{};
};

struct Statement {
  enum class Kind { set, slider, state, start, measure, function, assignment };

  Kind kind = Kind::assignment;
  Token name{};  ///< Of a `set`, the whole key.
  /// A slider's value and the ends of its range; otherwise the right side.
  std::vector<Expression> expressions{};
  std::string comment{};  ///< The one behind it.

  Value value{};  ///< Of a `set`.
  Span value_span{};
  bool logarithmic = false;        ///< Of a slider.
  std::vector<Token> arguments{};  ///< Of a function.
  Token component{};               ///< The `x` of `vel.x = ...`; without text if there is none.
  Token sign{};                    ///< `=`, `+=` and so on.
};

struct Syntax {
  std::string description;  ///< The comment lines at the top, joined.
  std::vector<Statement> statements;
};

/// Throws TextError if the text is beyond the limit of its size.
void check_text_size(std::string_view text);

/// Both throw TextError. The results point into the text.
Syntax parse_rule(std::string_view text);
Expression parse_expression(std::string_view text);

}  // namespace motes::rule

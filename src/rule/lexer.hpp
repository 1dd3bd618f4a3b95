#pragma once

#include <string_view>
#include <vector>

#include "rule/diagnostic.hpp"

namespace motes::rule {

struct Token {
  enum class Kind {
    name,
    keyword,  ///< The word that begins a statement, `from`, `to` or `log` in a slider, `and`, ...
    number,
    quoted,  ///< With its quotes.
    symbol,
    comment,   ///< With its `#`.
    invalid,   ///< A character that the language has no use for, or a quote that never ends.
    line_end,  ///< Of a statement: there is none while a bracket is open.
    text_end,
  };

  Kind kind = Kind::text_end;
  Span span;
  /// In the standard spelling: "-" for a typeset minus, "^" for "**", "and" for "&&".
  std::string_view text;
};

/// Cuts any bytes into tokens, the last of which is `text_end`. It never fails, so that an editor
/// can color a text that has errors. The tokens point into the text.
std::vector<Token> tokenize(std::string_view text);

}  // namespace motes::rule

#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "motes/error.hpp"

namespace motes::rule {

/// A stretch of a rule's text.
struct Span {
  std::size_t offset = 0;  ///< In bytes from the start of the text.
  std::size_t bytes = 0;
  int line = 1;    ///< Counted from 1.
  int column = 1;  ///< In characters, counted from 1. A tab is one character.
  int length = 0;  ///< In characters, and only as far as the end of `line`.

  /// From the start of this span to the end of a later one.
  Span through(const Span& last) const {
    return {offset, last.offset + last.bytes - offset, line, column,
            last.line == line ? last.column + last.length - column : length};
  }
};

/// An error or a warning at a place in the text.
struct Diagnostic {
  Span span;
  std::string message;  ///< Without the place.

  /// "line 3, column 9: `nosie` is not known; did you mean `noise`?"
  std::string text() const;
};

/// The first mistake in a text. `what()` is the diagnostic's text.
class TextError : public InputError {
 public:
  TextError(Span span, std::string message) : TextError(Diagnostic{span, std::move(message)}) {}
  explicit TextError(Diagnostic diagnostic)
      : InputError(diagnostic.text()), diagnostic_(std::move(diagnostic)) {}

  /// For a text that is the value of a key, which the message then names.
  TextError(Diagnostic diagnostic, const std::string& key)
      : InputError(key + ", " + diagnostic.text()), diagnostic_(std::move(diagnostic)) {}

  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

/// A piece of the user's text between backticks, cut short if it is long.
std::string code(std::string_view text);

}  // namespace motes::rule

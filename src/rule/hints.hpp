#pragma once

#include <span>
#include <string>
#include <string_view>

#include "rule/lexer.hpp"

/// The right form for what people type out of habit from other languages or from mathematics.
namespace motes::rule {

/// The message for a token that cannot follow `before`, where `expected` could.
std::string unexpected_token(const Token& token, const Token& before, std::string_view expected);

/// Advice for a word such as `for` or `then`; empty if it is no such word.
std::string foreign_word(std::string_view word);

/// The message for a name that is none of `known`.
std::string unknown_name(std::string_view name, std::span<const std::string> known);

}  // namespace motes::rule

#pragma once

#include <span>
#include <string>
#include <string_view>

#include "rule/lexer.hpp"

/// The right form for what people type out of habit from other languages or from mathematics.
namespace motes::rule {

/// The message for a token that cannot follow `before`, where `expected` could.
std::string unexpected_token(const Token& token, const Token& before, std::string_view expected);

/// For a value of a pair that stands outside the loop over neighbors.
inline constexpr std::string_view reuse_advice =
    "to use such a value twice, write a function `f(a, b) = ...` and call it in there";

inline constexpr std::string_view color_advice =
    "a particle's `color` is a number from 0 to 1; the colors themselves go in `view.palette` or "
    "`colors`";

/// Advice for a built-in function that has this wrong number of arguments; empty if there is none.
std::string_view wrong_arguments(std::string_view function, std::size_t count);

/// The warning for a value that no line reads, where one of `meant` may have been intended.
std::string unused_name(std::string_view name, std::span<const std::string> meant);

/// Advice for a word such as `for` or `then`; empty if it is no such word.
std::string foreign_word(std::string_view word);

/// The message for a name that is none of `known`.
std::string unknown_name(std::string_view name, std::span<const std::string> known);

}  // namespace motes::rule

#include "rule/hints.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace motes::rule {
namespace {

struct Hint {
  std::string_view words;  ///< With a space before and after each.
  std::string_view advice;
};

constexpr Hint foreign_words[] = {
    {" for foreach while loop do repeat ",
     "a rule has no loops: each line runs for every particle, and `sum(...)` goes over its "
     "neighbors"},
    {" if then else elif ? ", "a choice is written `x = if(condition, a, b)`"},
    {" let var const float double int real auto vec2 vec3 ",
     "a value needs no declaration: write `name = ...`"},
    {" def function fn func return ", "a function is written `name(a, b) = ...`"},
    {" % mod ", "a remainder is written `mod(x, m)`"},
    {" & ", "write `and`"},
    {" | ", "write `or`, or for a size `abs(x)` or `length(v)`"},
    {" // ", "a comment starts with `#`"},
    {" ; ", "each statement takes a line of its own"},
    {" [ ] ", "a vector is written `vec(x, y)`, and its parts are `v.x` and `v.y`"},
    {" { } ", "only round brackets group, and a choice is written `if(condition, a, b)`"},
    {" \u00B2 \u00B3 ", "a power is written `x^2`"},
    {" \u221A ", "a root is written `sqrt(x)`"},
    {" \u00B0 ", "angles are in radians: write `90 * pi / 180`"},
    {" \\ ", "a line continues while a bracket is open"},
    {" \" ", "this quote is never closed"}};

constexpr Hint foreign_names[] = {
    {" pow power ", "a power is written `x^y`"},
    {" atan arctan ", "write `atan2(x, 1)`"},
    {" ceil ceiling ", "write `-floor(-x)`"},
    {" fract frac ", "write `mod(x, 1)`"},
    {" ln ", "the natural logarithm is `log(x)`"},
    {" normalize normalise normalized ", "write `unit(v)`"},
    {" norm mag magnitude len ", "write `length(v)`"},
    {" dist distance ", "the distance to a neighbor is `r`, and any other is `length(a - b)`"},
    {" lerp ", "write `mix(a, b, t)`"},
    {" rand rnd uniform ", "write `random()`"},
    {" avg ", "write `mean(...)` for the neighbors, or `average(...)` for all particles"},
    {" vec2 vec3 vector ", "a vector is written `vec(x, y)`"},
    {" position ", "write `pos`"},
    {" velocity ", "write `vel`"},
    {" x y z ", "the position's parts are `pos.x` and `pos.y`"},
    {" vx vy vz ", "the velocity's parts are `vel.x` and `vel.y`"},
    {" true false True False ", "true is 1 and false is 0"},
    {" red green blue yellow white black orange purple ", color_advice},
    {" self this ", "the particle's own values are plain `pos`, `vel` and so on"}};

std::string advice_among(std::span<const Hint> hints, std::string_view word) {
  const std::string padded = fmt::format(" {} ", word);
  for (const Hint& hint : hints) {
    if (hint.words.find(padded) != std::string_view::npos) return std::string(hint.advice);
  }
  return {};
}

std::string token_name(const Token& token) {
  if (token.kind == Token::Kind::line_end || token.kind == Token::Kind::text_end)
    return "the end of the line";
  const auto first = static_cast<unsigned char>(token.text.front());
  const bool unprintable = first < ' ' || (first >= 0x7F && token.text.size() == 1);
  return unprintable ? fmt::format("the byte {:#04x}", first) : code(token.text);
}

}  // namespace

std::string foreign_word(std::string_view word) { return advice_among(foreign_words, word); }

std::string unexpected_token(const Token& token, const Token& before, std::string_view expected) {
  using enum Token::Kind;
  std::string message = fmt::format("expected {}, but found {}", expected, token_name(token));
  std::string advice = foreign_word(token.text);
  if (advice.empty() && before.kind == name && before.text == "if") advice = foreign_word("if");
  if (!advice.empty()) return token.text == "\"" ? advice : message + "; " + advice;

  const bool after_value = before.kind == number || before.kind == name || before.text == ")";
  if (after_value && token.span.line == before.span.line &&
      (token.kind == name || token.kind == number || token.text == "(")) {
    const std::string product = fmt::format("{} * {}", before.text == ")" ? "(...)" : before.text,
                                            token.text == "(" ? "(...)" : token.text);
    return "an operator is missing here; a product is written " + code(product);
  }
  if (after_value && token.text == "=") return message + "; a comparison is written `==`";
  if (before.kind == number && token.text == ",")
    return message + "; a number is written like `1000.5`, and a vector like `vec(1, 2)`";
  if (after_value && token.text == ",") return message + "; a vector is written `vec(x, y)`";
  if (token.kind == line_end && before.kind == symbol && before.text != "=")
    return message + "; a line continues only while a bracket is open";
  return message;
}

std::string_view wrong_arguments(std::string_view function, std::size_t count) {
  if (function == "random" && count > 0)
    return "a random number from a to b is `mix(a, b, random())`";
  if ((function == "min" || function == "max") && count == 1)
    return "the least or greatest among the neighbors is found with `pick`";
  return {};
}

std::string unused_name(std::string_view name, std::span<const std::string> meant) {
  std::string similar = nearest(name, meant);
  if (name == "velocity" || name == "position") similar = name.substr(0, 3);
  return code(name) + " is never used; " +
         (similar.empty() ? "only a `state` lasts from step to step"
                          : "did you mean " + code(similar) + "?");
}

std::string unknown_name(std::string_view name, std::span<const std::string> known) {
  std::string advice = advice_among(foreign_names, name);
  if (advice.empty()) advice = foreign_word(name);
  if (advice.empty()) {
    const std::string similar = nearest(name, known);
    advice = similar.empty() ? "define it in a line above" : "did you mean " + code(similar) + "?";
  }
  return fmt::format("{} is not known; {}", code(name), advice);
}

}  // namespace motes::rule

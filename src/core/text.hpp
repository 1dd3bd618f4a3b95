#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "motes/params.hpp"

namespace motes {

std::string lowercase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string joined(std::span<const std::string> words, std::string_view separator = ", ");

/// Throws InputError if the text is not valid UTF-8.
std::u32string code_points(const std::string& text);

/// The `name` of each item.
template <class Items>
std::vector<std::string> names_in(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

/// A finite number as people type it ("+1.5", ".5", "2e-3"), whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// 12544 as "12,544".
std::string with_commas(std::uint64_t number);
/// The shortest digits that read back exactly; whole numbers in full.
std::string shortest(double number);

/// "0 to 1", or one number if both ends are the same.
std::string span_text(Range range);

/// To so many significant digits, such that `shortest` prints no more.
double rounded(double number, int digits);

/// Users' text in quotes, cut short, in valid UTF-8 and on one line, for a message.
std::string in_quotes(std::string_view text);
/// What a value is, for a message: `3.5`, `"word"`, `a list`.
std::string described(const Value& value);

/// The candidate that `word` is most likely a slip for; empty if none is close.
std::string nearest(std::string_view word, std::span<const std::string> candidates);
/// `unknown key "cont"; did you mean "count"?`, or just `unknown key "noise".`
std::string unknown(std::string_view what, std::string_view word,
                    std::span<const std::string> candidates);

}  // namespace motes

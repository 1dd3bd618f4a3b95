#include "core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>

#include <filesystem>

#include "motes/error.hpp"

namespace motes {
namespace {

constexpr std::size_t longest_quote = 60;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string joined(std::span<const std::string> words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) {
    if (&word != words.data()) text += separator;
    text += word;
  }
  return text;
}

std::optional<double> parse_number(std::string_view text) {
  constexpr std::string_view typeset_minus = "\u2212";
  text = trimmed(text);
  const bool negated = text.starts_with(typeset_minus);
  if (negated || text.starts_with('+')) {
    text.remove_prefix(negated ? typeset_minus.size() : 1);
    if (text.starts_with('-')) return std::nullopt;
  }
  double number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || stop != text.data() + text.size() || !std::isfinite(number))
    return std::nullopt;
  return negated ? -number : number;
}

std::string with_commas(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string shortest(double number) { return fmt::format("{}", number + 0.0); }

std::u32string code_points(const std::string& text) {
  try {
    return std::filesystem::path(std::u8string(text.begin(), text.end())).u32string();
  } catch (const std::exception&) {
    throw InputError("text is not valid UTF-8");
  }
}

std::string span_text(Range range) {
  if (range.min == range.max) return shortest(range.min);
  return shortest(range.min) + " to " + shortest(range.max);
}

double rounded(double number, int digits) {
  return parse_number(fmt::format("{:.{}g}", number, digits)).value_or(number);
}

std::string in_quotes(std::string_view text) {
  std::size_t kept = std::min(text.size(), longest_quote);
  const auto inside_character = [&] { return (static_cast<unsigned char>(text[kept]) >> 6U) == 2; };
  while (kept > 0 && kept < text.size() && inside_character()) --kept;
  std::string shown(text.substr(0, kept));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char letter) { return letter < ' '; }, '?');
  return fmt::format("\"{}{}\"", shown, kept < text.size() ? "..." : "");
}

std::string described(const Value& value) {
  if (value.is_flag()) return value.flag() ? "true" : "false";
  if (value.is_number()) return shortest(value.number());
  if (value.is_text()) return in_quotes(value.text());
  if (value.is_list()) return fmt::format("a list of {}", value.list().size());
  return value.is_record() ? "an object" : "null";
}

std::string nearest(std::string_view word, std::span<const std::string> candidates) {
  const std::string wanted = lowercase(word.substr(0, longest_quote));
  std::string best;
  double least = std::numeric_limits<double>::infinity();
  for (const std::string& candidate : candidates) {
    // A whole word inside a longer name ("coral" in "lar/coral") is as near as a slip of one key.
    const auto edits = static_cast<double>(edit_distance(wanted, candidate));
    const bool inside = wanted.size() > 2 && candidate.find(wanted) != std::string::npos;
    const double distance = inside ? 1 + edits / 100 : edits;
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string unknown(std::string_view what, std::string_view word,
                    std::span<const std::string> candidates) {
  return fmt::format("unknown {} {}; did you mean \"{}\"?", what, in_quotes(word),
                     nearest(word, candidates));
}

}  // namespace motes

#include "core/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "core/characters.hpp"
#include "motes/error.hpp"

namespace motes {
namespace {

constexpr std::size_t longest_quote = 60;

/// Counts a swap of two neighboring letters as one edit, like an added, lost or wrong letter.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        edits[i][j] = i + j;
        continue;
      }
      edits[i][j] = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1,
                              edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
    }
  }
  return edits[a.size()][b.size()];
}

/// A name without what it shares with many others: "view.", "lar/" or "--"; and without a value.
std::string_view own_part(std::string_view name) {
  name = name.substr(0, name.find('='));
  name.remove_prefix(name.find_last_of("./") + 1);
  return name.substr(std::min(name.find_first_not_of('-'), name.size()));
}

/// Whether one of the words in a name such as "friction_decay" begins with `start`.
bool has_word_starting(std::string_view name, std::string_view start) {
  for (std::size_t at = name.find(start); at != std::string_view::npos;
       at = name.find(start, at + 1)) {
    if (at == 0 || name[at - 1] == '_' || name[at - 1] == '-') return true;
  }
  return false;
}

/// How many slips lie between a typed name and a known one; none if they are just different words.
std::optional<std::size_t> slips_between(std::string_view typed, std::string_view known) {
  typed = own_part(typed);
  known = own_part(known);
  if ((typed.size() > 2 && has_word_starting(known, typed)) ||
      (known.size() > 3 && has_word_starting(typed, known)))
    return typed == known ? 0 : 2;
  const std::size_t length = std::max(typed.size(), known.size());
  const std::size_t allowed = length < 3 ? 0 : 1 + length / 7;
  const std::size_t edits = edit_distance(typed, known);
  return edits <= allowed ? std::optional(edits) : std::nullopt;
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
  // Before version 20, libc++ has no std::from_chars for doubles.
  const auto [stop, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  // A number that is out of range has become zero or infinite.
  if (error == std::errc::invalid_argument || stop != text.data() + text.size() ||
      !std::isfinite(number))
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
  return fmt::format("\"{}{}\"", printable(text.substr(0, kept)), kept < text.size() ? "..." : "");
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
  std::pair least{std::string::npos, std::string::npos};
  for (const std::string& candidate : candidates) {
    const auto slips = slips_between(wanted, candidate);
    if (!slips) continue;
    if (const std::pair distance{*slips, edit_distance(wanted, candidate)}; distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string unknown(std::string_view what, std::string_view word,
                    std::span<const std::string> candidates) {
  const std::string meant = nearest(word, candidates);
  return fmt::format("unknown {} {}{}{}", what, in_quotes(word), character_hint(word),
                     meant.empty() ? "." : "; did you mean \"" + meant + "\"?");
}

}  // namespace motes

#include "io/printed_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {
namespace {

constexpr std::size_t not_found = std::string_view::npos;
/// Rules, titles and labels may stand between and around the rows.
constexpr std::size_t lines_per_row = 4;

void replace_all(std::string& text, std::string_view old, std::string_view replacement) {
  std::string result;
  std::size_t from = 0;
  for (std::size_t at = text.find(old); at != not_found; at = text.find(old, from)) {
    result.append(text, from, at - from).append(replacement);
    from = at + old.size();
  }
  if (from > 0) text = result.append(text, from);
}

/// Puts spaces from `first` up to `end`, except where lines end.
void blank_out(std::string& text, std::size_t first, std::size_t end) {
  for (std::size_t at = first; at < std::min(end, text.size()); ++at) {
    if (text[at] != '\n' && text[at] != '\r') text[at] = ' ';
  }
}

/// Drops LaTeX's commands, as in \begin{bmatrix} and \hline, and NumPy's in np.float64(0.5).
void blank_out_markup(std::string& text) {
  const auto word_end = [&](std::size_t at) {
    while (at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0) ++at;
    return at;
  };
  for (std::size_t at = text.find('\\'); at != not_found; at = text.find('\\', at + 1)) {
    std::size_t end = word_end(at + 1);
    if (end == at + 1) continue;
    const bool takes_name =
        text.compare(at, 6, "\\begin") == 0 || text.compare(at, 4, "\\end") == 0;
    while (takes_name && end < text.size() && text[end] == '{')
      end = std::min(text.find('}', end), text.size() - 1) + 1;
    blank_out(text, at, end);
  }
  for (const std::string_view type : {"np.float", "np.int"}) {
    for (std::size_t at = text.find(type); at != not_found; at = text.find(type, at + 1)) {
      const std::size_t open = word_end(at + type.size());
      const std::size_t length = std::string_view(text).substr(open, 40).find(')');
      if (length == not_found || text[open] != '(') continue;
      blank_out(text, at, open + 1);
      text[open + length] = ' ';
    }
  }
}

/// The text with one spelling for each kind of separator, and without comments and markup. A
/// vertical tab ends a row within a line, so that the lines keep their numbers.
std::string normalized(std::string_view printed) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 17> spellings{
      {{"\r\n", "\n"},
       {"\r", "\n"},
       {"\\\\", "\v"},
       {"$", " "},
       {"`", " "},
       {"\uFEFF", ""},
       {"\u200B", ""},
       {"\u00A0", " "},
       {"\u202F", " "},
       {"\u2502", "|"},
       {"\u2503", "|"},
       {"\u23A1", " "},
       {"\u23A2", " "},
       {"\u23A3", " "},
       {"\u23A4", " "},
       {"\u23A5", " "},
       {"\u23A6", " "}}};
  std::string text(printed);
  for (const auto& [spelling, plain] : spellings) replace_all(text, spelling, plain);
  text = without_comments(text);
  blank_out_markup(text);
  // Tabs may line up commas, as in "1\t,2". A table of decimals such as ",2" has them elsewhere
  // too.
  std::string without_tabbed_commas = text;
  replace_all(without_tabbed_commas, "\t,", "");
  if (without_tabbed_commas.find(',') == not_found) replace_all(text, "\t,", ",");
  return text;
}

/// What a pair of brackets holds, if there are no others inside it.
struct Bracketed {
  std::size_t line;
  std::string_view text;
};

/// How many of the words begin like numbers, if those are most of them and several.
std::size_t count_numbers(std::string_view text) {
  constexpr std::string_view gaps = " \t\n\v,;&";
  std::size_t words = 0;
  std::size_t numbers = 0;
  for (std::size_t at = text.find_first_not_of(gaps); at != not_found; ++words) {
    const std::string_view word = text.substr(at, text.find_first_of(gaps, at) - at);
    if (word.find_first_of("0123456789") < 5) ++numbers;
    at = text.find_first_not_of(gaps, at + word.size());
  }
  return numbers > 1 && 2 * numbers >= words ? numbers : 0;
}

/// The innermost brackets of the shape and depth that hold the most numbers. Others hold such
/// things as the size of an array.
std::vector<Bracketed> brackets_with_numbers(std::string_view text, std::size_t max_count) {
  struct BracketGroup {
    std::size_t numbers = 0;
    std::vector<Bracketed> members;
  };
  std::map<std::pair<int, char>, BracketGroup> groups;
  std::size_t open = not_found;
  std::size_t open_line = 0;
  std::size_t line = 1;
  std::size_t found = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size() && found <= max_count; ++at) {
    if (text[at] == '\n') ++line;
    if (text[at] == '(' || text[at] == '[' || text[at] == '{') {
      open = at + 1;
      open_line = line;
      ++depth;
    } else if (text[at] == ')' || text[at] == ']' || text[at] == '}') {
      const std::string_view inside = open == not_found ? "" : text.substr(open, at - open);
      if (const std::size_t numbers = count_numbers(inside); numbers > 0) {
        BracketGroup& group = groups[{depth, text[at]}];
        group.numbers += numbers;
        group.members.push_back({open_line, inside});
        ++found;
      }
      open = not_found;
      --depth;
    }
  }
  const auto largest = std::max_element(
      groups.begin(), groups.end(),
      [](const auto& a, const auto& b) { return a.second.numbers < b.second.numbers; });
  return largest == groups.end() ? std::vector<Bracketed>() : largest->second.members;
}

/// A factor or a transposition would make the matrix another than the one that is written.
void refuse_arithmetic(std::string_view before, std::string_view after) {
  constexpr std::string_view opening = "([{ \t\n";
  constexpr std::string_view name = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.";
  const std::string_view whole = before;
  before = before.substr(0, before.find_last_not_of(opening) + 1);
  before = before.substr(0, before.find_last_not_of(name) + 1);
  before = trimmed(before.substr(before.find_last_of('\n') + 1));
  const bool is_bullet = before == "-" && whole[whole.rfind('-') + 1] == ' ';
  after.remove_prefix(std::min(after.find_first_not_of(")]},; \t\n"), after.size()));
  if ((before.ends_with('-') && !is_bullet) || before.ends_with('*') || before.ends_with('/') ||
      after.find_first_of("*/+^'") == 0 || after.starts_with(".T") || after.starts_with(".'") ||
      after.starts_with(".*") || after.starts_with("./") || after.starts_with(".transpose")) {
    throw InputError("the numbers are scaled or transposed by a formula; print its result instead");
  }
}

/// The pieces of the text between any of `breaks`, except blank ones.
std::vector<PrintedRow> cut_into_rows(std::string_view text, std::size_t line,
                                      std::string_view breaks, std::size_t max_count) {
  std::vector<PrintedRow> rows;
  std::string continued;
  while (!text.empty() && rows.size() <= max_count) {
    const std::size_t end = std::min(text.find_first_of(breaks), text.size());
    const std::string_view piece = text.substr(0, end);
    // MATLAB continues a row after three dots.
    if (trimmed(piece).ends_with(" ...") && end + 1 < text.size()) {
      continued += piece.substr(0, piece.rfind("..."));
    } else if (!trimmed(piece).empty()) {
      rows.push_back({line, continued.append(piece)});
      continued.clear();
    }
    if (text.substr(end).starts_with('\n')) ++line;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return rows;
}

std::vector<PrintedRow> rows_in_brackets(std::string_view text, std::size_t max_count) {
  const std::vector<Bracketed> brackets = brackets_with_numbers(text, max_count);
  if (brackets.empty()) return {};
  refuse_arithmetic({text.data(), brackets.front().text.data()},
                    {std::to_address(brackets.back().text.end()), std::to_address(text.end())});
  if (brackets.size() == 1)
    return cut_into_rows(brackets[0].text, brackets[0].line, "\n\v;", max_count);
  std::vector<PrintedRow> rows;
  for (const auto& [line, inside] : brackets) {
    std::string& row = rows.emplace_back(PrintedRow{line, std::string(inside)}).text;
    std::replace(row.begin(), row.end(), '\n', ' ');
  }
  return rows;
}

std::vector<PrintedRow> rows_in_lines(std::string text, std::size_t max_count) {
  // The name that the numbers are assigned to, as in "A = 1 2" or Eigen's "m << 1, 2".
  const std::size_t first_line_end = text.find('\n', text.find_first_not_of(" \t\n"));
  if (const std::size_t sign = text.find_last_of("=<", first_line_end); sign != not_found)
    blank_out(text, 0, sign + 1);
  const bool is_one_line = trimmed(text).find_first_of("\n\v") == not_found;
  return cut_into_rows(text, 1, is_one_line ? "\n;" : "\n\v", max_count);
}

}  // namespace

std::string without_comments(std::string_view text) {
  std::string rest(text);
  for (std::size_t at = rest.find_first_of("/#%"); at != not_found;
       at = rest.find_first_of("/#%", at + 1)) {
    const std::string_view sign = std::string_view(rest).substr(at, 2);
    const bool follows_blank = at == 0 || trimmed(std::string_view(rest).substr(at - 1, 1)).empty();
    if (sign == "/*") {
      blank_out(rest, at, std::min(rest.find("*/", at + 2), rest.size()) + 2);
    } else if (sign == "//" || (follows_blank && (sign == "# " || sign == "% "))) {
      blank_out(rest, at, rest.find_first_of("\r\n", at));
    }
  }
  return rest;
}

std::vector<std::vector<PrintedRow>> ways_to_find_rows(std::string_view printed,
                                                       std::size_t max_rows) {
  const std::string text = normalized(printed);
  const std::size_t max_count = lines_per_row * max_rows;
  std::vector ways{rows_in_brackets(text, max_count), rows_in_lines(text, max_count)};
  std::erase_if(ways, [](const auto& rows) { return rows.empty(); });
  if (!ways.empty() && ways.front().size() > max_count)
    throw InputError(fmt::format("there are more rows than the limit of {}", max_rows));
  std::erase_if(ways, [&](const auto& rows) { return rows.size() > max_count; });
  return ways;
}

}  // namespace motes

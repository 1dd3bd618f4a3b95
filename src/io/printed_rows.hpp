#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Finds the rows of a table in text that a program has printed or a person has typed.
namespace motes {

struct PrintedRow {
  std::size_t line;  ///< Where it begins, counted from 1.
  std::string text;
};

/// Blanks out the comments of C, Python and MATLAB, and keeps every line in its place.
std::string without_comments(std::string_view text);

/// The ways to cut the text into rows, the likeliest first: by the brackets that hold its numbers,
/// if there are any, and by its lines. Throws InputError if it has far more rows than `max_rows`,
/// or if arithmetic is applied to the brackets.
std::vector<std::vector<PrintedRow>> ways_to_find_rows(std::string_view printed,
                                                       std::size_t max_rows);

}  // namespace motes

#include "io/matrix_text.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "io/csv.hpp"
#include "io/json.hpp"
#include "io/preset.hpp"
#include "motes/error.hpp"

namespace motes {
namespace {

char separator_of(std::string_view text) {
  for (const char separator : {'\t', ';'}) {
    if (text.find(separator) != std::string_view::npos) return separator;
  }
  // In "0,5 1" the comma is decimal; in "0.5, 1" and "0.5,1" it separates.
  const bool spaced = text.find(", ") == std::string_view::npos && text.find(' ') < text.find('\n');
  return spaced || text.find(',') == std::string_view::npos ? ' ' : ',';
}

}  // namespace

std::string matrix_text(const Matrix& matrix) {
  std::string text;
  for (std::size_t i = 0; i < matrix.cells().size(); ++i) {
    text.append(shortest(matrix.cells()[i])).append((i + 1) % matrix.side() == 0 ? "\n" : "\t");
  }
  return text;
}

Matrix parse_matrix_text(std::string_view text) {
  if (text.size() > most_preset_bytes) throw InputError("the text is longer than any matrix");
  const Param rule{.key = "the matrix",
                   .kind = Kind::matrix,
                   .parts = {{.limits = {-1e30, 1e30}}},
                   .length = {1, max_species}};
  if (trimmed(text).starts_with('[')) return Matrix(rule.validated(parse_json(text)));

  const char separator = separator_of(trimmed(text));
  TableNumbers numbers(separator);
  Value::List rows;
  for_each_row(text, separator, [&](const std::vector<std::string>& cells, std::size_t line) {
    Value::List row;
    for (const std::string& cell : cells) {
      if (cell.empty() && (separator == ' ' || row.empty())) continue;
      if (std::max(rows.size(), row.size()) == max_species)
        throw InputError(fmt::format("line {} goes beyond the limit of 255 species", line));
      row.emplace_back(numbers.read(cell, line, fmt::format("entry {}", row.size() + 1)));
    }
    if (!rows.empty() && row.size() != rows[0].list().size()) {
      throw InputError(fmt::format("line {} has {} numbers, but the first has {}", line, row.size(),
                                   rows[0].list().size()));
    }
    rows.emplace_back(row);
    return true;
  });
  numbers.finish();
  if (rows.empty()) throw InputError("there are no numbers");
  if (rows.size() != rows[0].list().size()) {
    throw InputError(fmt::format("there are {} rows of {} numbers, but a matrix must be square",
                                 rows.size(), rows[0].list().size()));
  }
  return Matrix(rule.validated(rows));
}

}  // namespace motes

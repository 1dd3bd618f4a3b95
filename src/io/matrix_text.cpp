#include "io/matrix_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "core/characters.hpp"
#include "core/text.hpp"
#include "io/csv.hpp"
#include "io/files.hpp"
#include "io/preset.hpp"
#include "io/printed_rows.hpp"

namespace motes {
namespace {

/// Commas come last, since between the others they are decimal marks.
constexpr std::string_view cell_separators = "\t|&; ,";
/// Far more than 255 numbers need, even with all of their digits and indented one to a line.
constexpr std::size_t max_row_bytes = 32'768;

/// C writes a float as 0.5f.
std::string without_float_suffix(std::string cell) {
  if (cell.size() > 1 && (cell.back() == 'f' || cell.back() == 'F')) cell.pop_back();
  return cell;
}

/// A row's cells: any words that label it, and the entries from its first number on.
struct LabeledRow {
  std::size_t line = 0;
  std::vector<std::string> labels;
  std::vector<std::string> entries;
  std::size_t numbers = 0;

  LabeledRow(const PrintedRow& row, char separator) : line(row.line) {
    std::string_view text = row.text;
    text = text.substr(0, text.find_last_not_of(" \t,;") + 1);
    for (const std::string& cell : cells_of_line(text, separator)) {
      const bool is_number = table_number(without_float_suffix(cell)).has_value();
      if (is_number) ++numbers;
      if (numbers > 0) {
        entries.push_back(is_number ? without_float_suffix(cell) : cell);
      } else if (!cell.empty()) {
        labels.push_back(cell);
      }
    }
  }

  std::size_t size() const { return labels.size() + entries.size(); }
  /// A title may have a number in it, and a row of numbers a mistake.
  bool holds_numbers() const {
    return numbers > 1 && (numbers == entries.size() || 2 * numbers > size());
  }
  /// Such as |---|---| in Markdown.
  bool is_rule() const {
    const auto has_word = [](const std::string& cell) {
      return std::any_of(cell.begin(), cell.end(), [](unsigned char c) { return std::isalnum(c); });
    };
    const auto has_line = [](const std::string& cell) {
      return cell.find_first_of("-=_+\xE2") == 0 || cell.starts_with(':');  // E2: box drawing.
    };
    return entries.empty() && std::none_of(labels.begin(), labels.end(), has_word) &&
           std::all_of(labels.begin(), labels.end(), has_line);
  }
};

/// Whether the cells count up in whole numbers from `first`.
bool counts_from(std::size_t first, const std::vector<std::string>& cells) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] != std::to_string(first + i)) return false;
  }
  return true;
}

bool is_numbering(const std::vector<std::string>& cells) {
  return counts_from(0, cells) || counts_from(1, cells);
}

/// One attempt to read rows as a square, with one separator between their cells.
class SquareReader {
 public:
  SquareReader(const std::vector<PrintedRow>& printed, char separator) : separator_(separator) {
    for (const PrintedRow& row : printed) {
      if (row.text.size() > max_row_bytes) refuse_size(row.line);
      if (LabeledRow cells(row, separator); !cells.is_rule()) rows_.push_back(std::move(cells));
    }
    const auto holds_numbers = [](const LabeledRow& row) { return row.holds_numbers(); };
    const auto first = std::find_if(rows_.begin(), rows_.end(), holds_numbers);
    if (first == rows_.end()) return;
    const auto end = std::find_if(rows_.rbegin(), rows_.rend(), holds_numbers).base();
    above_.assign(rows_.begin(), first);
    below_.assign(end, rows_.end());
    rows_ = std::vector(first, end);
  }

  /// How well the separator suits the text. The best attempt's error is the one to show.
  std::size_t numbers_found() const {
    std::size_t numbers = 0;
    for (const LabeledRow& row : rows_) numbers += row.numbers;
    return numbers;
  }

  Value::List read() {
    if (rows_.empty()) throw InputError("there are no numbers");
    remove_numeric_labels();
    const double factor = common_factor();
    TableNumbers numbers(separator_);
    Value::List matrix;
    for (const LabeledRow& row : rows_) {
      Value::List entries = entries_of(row, numbers);
      if (factor != 1) {
        for (Value& entry : entries) entry = rounded(entry.number() * factor, 15);
      }
      matrix.emplace_back(std::move(entries));
    }
    numbers.finish();
    check_square();
    check_label_order();
    return matrix;
  }

 private:
  [[noreturn]] static void refuse_size(std::size_t line) {
    throw InputError(fmt::format("line {} goes beyond the limit of 255 species", line));
  }

  [[noreturn]] static void refuse_word(const LabeledRow& row, const std::string& word) {
    throw InputError(fmt::format("line {}: {} stands where there must be a number{}", row.line,
                                 in_quotes(word), character_hint(word)));
  }

  /// Labels that are numbers, as pandas gives by default, make the table larger than a square. They
  /// are dropped only if something sets them apart, as a matrix may just lack a row or a column.
  void remove_numeric_labels() {
    if (rows_.size() < 3 && above_.empty()) return;
    const LabeledRow& top = rows_.front();
    const LabeledRow& last = rows_.back();
    const bool top_stands_out = top.entries.size() + 1 == last.entries.size() ||
                                top.labels.empty() != last.labels.empty() ||
                                (counts_from(0, top.entries) && all_have_decimals(1, 0));
    if (is_numbering(top.entries) && top.entries.size() + 1 == rows_.size() && top_stands_out) {
      above_.push_back(top);
      rows_.erase(rows_.begin());
    }
    std::vector<std::string> column;
    for (const LabeledRow& row : rows_) {
      if (row.entries.size() != rows_.size() + 1) return;
      column.push_back(row.entries.front());
    }
    const bool has_header = !above_.empty() && above_.back().size() >= rows_.size();
    const bool column_is_labels =
        has_header ? is_numbering(column) : counts_from(0, column) && all_have_decimals(0, 1);
    if (!column_is_labels) return;
    for (LabeledRow& row : rows_) {
      row.labels.push_back(row.entries.front());
      row.entries.erase(row.entries.begin());
    }
  }

  bool all_have_decimals(std::size_t first_row, std::size_t first_column) const {
    for (std::size_t i = first_row; i < rows_.size(); ++i) {
      for (std::size_t j = first_column; j < rows_[i].entries.size(); ++j) {
        if (rows_[i].entries[j].find_first_of(".,") == std::string::npos) return false;
      }
    }
    return true;
  }

  /// MATLAB prints a factor such as "1.0e+03 *" above large or small numbers.
  double common_factor() const {
    if (above_.empty()) return 1;
    const std::string text = joined(above_.back().labels, " ") + joined(above_.back().entries, " ");
    return text.ends_with('*') ? parse_number(text.substr(0, text.size() - 1)).value_or(1) : 1;
  }

  Value::List entries_of(const LabeledRow& row, TableNumbers& numbers) const {
    const LabeledRow& top = rows_.front();
    if (std::max(rows_.size(), row.entries.size()) > max_species && row.holds_numbers())
      refuse_size(rows_.size() > max_species ? rows_[max_species].line : row.line);
    // Either every row has a label, or the word is a mistyped number.
    if (row.labels.empty() && !top.labels.empty()) refuse_word(top, top.labels.back());
    const bool is_labeled = !top.labels.empty() && !row.entries.empty() && top.holds_numbers();
    if (!row.labels.empty() && !is_labeled) refuse_word(row, row.labels.front());
    if (row.size() == top.size() && row.entries.size() != top.entries.size()) {
      const LabeledRow& shorter = row.entries.size() < top.entries.size() ? row : top;
      refuse_word(shorter, shorter.labels.back());
    }
    Value::List entries;
    for (const std::string& cell : row.entries)
      entries.emplace_back(
          numbers.read(cell, row.line, fmt::format("entry {}", entries.size() + 1)));
    if (entries.size() != top.entries.size()) {
      throw InputError(fmt::format("line {} has {} numbers, but the first has {}", row.line,
                                   entries.size(), top.entries.size()));
    }
    return entries;
  }

  void check_square() const {
    const std::size_t columns = rows_.front().entries.size();
    if (rows_.size() == columns) return;
    // What seemed a title or a footer is then more likely a row with a mistake in it.
    for (const LabeledRow* row :
         {below_.empty() ? nullptr : &below_.front(), above_.empty() ? nullptr : &above_.back()}) {
      if (row == nullptr || row->numbers == 0 || rows_.size() > columns) continue;
      TableNumbers numbers(separator_);
      entries_of(*row, numbers);
    }
    throw InputError(fmt::format(
        "there {} of {} numbers, but a matrix must be square",
        rows_.size() == 1 ? "is 1 row" : fmt::format("are {} rows", rows_.size()), columns));
  }

  /// Species go by position, so the columns must come in the order of the rows.
  void check_label_order() const {
    if (above_.empty() || above_.back().labels.size() < rows_.size()) return;
    const std::vector<std::string>& header = above_.back().labels;
    const std::vector<std::string> across(header.end() - std::ssize(rows_), header.end());
    std::vector<std::string> down;
    down.reserve(rows_.size());
    for (const LabeledRow& row : rows_) down.push_back(joined(row.labels, " "));
    if (across != down && std::is_permutation(across.begin(), across.end(), down.begin())) {
      throw InputError(fmt::format("line {}: the columns are in another order than the rows",
                                   above_.back().line));
    }
  }

  char separator_;
  std::vector<LabeledRow> above_;  ///< Titles and column labels.
  std::vector<LabeledRow> rows_;   ///< From the first row of numbers to the last.
  std::vector<LabeledRow> below_;  ///< Footers.
};

/// Tries each way to find the rows with each separator, and returns the first that gives a square.
/// With a wrong separator, a cell holds several numbers and so cannot be read as one.
Value::List read_square(std::string_view text) {
  std::string best_error = "there are no numbers";
  std::optional<std::size_t> best_score;
  for (const std::vector<PrintedRow>& rows : ways_to_find_rows(text, max_species)) {
    for (const char separator : cell_separators) {
      SquareReader reader(rows, separator);
      try {
        return reader.read();
      } catch (const InputError& error) {
        if (best_score && reader.numbers_found() <= *best_score) continue;
        best_score = reader.numbers_found();
        best_error = error.what();
      }
    }
  }
  if (text.find("...") != std::string_view::npos)
    best_error += " (was it printed with parts left out?)";
  throw InputError(best_error);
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
  if (text.size() > max_preset_bytes) throw InputError("the text is longer than any matrix");
  require_text(text);
  const Param rule{.key = "the matrix",
                   .kind = Kind::matrix,
                   .parts = {{.limits = {-1e30, 1e30}}},
                   .length = {1, max_species}};
  // One number has no shape to be recognized by, so nothing but brackets may stand around it.
  std::string bare = without_comments(text);
  std::erase_if(bare, [](char letter) { return letter == '[' || letter == ']'; });
  if (const auto number = parse_number(bare))
    return Matrix(rule.validated(Matrix(1, *number).value()));
  return Matrix(rule.validated(read_square(text)));
}

}  // namespace motes

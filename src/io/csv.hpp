#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

/// Takes a row's cells and the number of its first line, and returns whether to read on.
using RowReader = std::function<bool(const std::vector<std::string>& cells, std::size_t line)>;

/// Calls `read` for each row that has anything in it. A space as the separator stands for any run
/// of spaces and tabs.
void for_each_row(std::string_view text, char separator, const RowReader& read);
std::vector<std::string> cells_of_line(std::string_view line, char separator);

/// A finite number with a decimal point or a decimal comma.
std::optional<double> table_number(std::string cell);

/// Text as a CSV cell, escaped so that a spreadsheet does not run it as a formula.
std::string csv_text(const std::string& text);

/// Reads the numbers of one table, which may have decimal points or decimal commas but not both.
class TableNumbers {
 public:
  explicit TableNumbers(char separator) : ambiguous_mark_(separator == ';' ? '.' : ',') {}

  /// Throws InputError for anything but a finite number.
  double read(const std::string& cell, std::size_t line, std::string_view column);

  /// Throws InputError if nothing showed whether a mark, as in 1,234, is decimal or for thousands.
  void finish() const;

 private:
  char ambiguous_mark_;  ///< The one that could group thousands in a table with this separator.
  char mark_ = 0;        ///< The point or comma in the numbers so far.
  bool mark_is_decimal_ = false;
  std::string first_place_with_mark_;
};

}  // namespace motes

#include "io/csv.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "core/text.hpp"
#include "io/files.hpp"

namespace motes {
namespace {

/// libcsv calls back through C, which exceptions must not cross, so rows are only collected there.
struct Rows {
  std::vector<std::string> cells;
  bool complete = false;

  static void add_cell(void* text, std::size_t size, void* rows) {
    const std::string_view cell(size > 0 ? static_cast<const char*>(text) : "", size);
    static_cast<Rows*>(rows)->cells.emplace_back(trimmed(cell));
  }
  static void end_row(int /*terminator*/, void* rows) { static_cast<Rows*>(rows)->complete = true; }
};

bool could_group_thousands(std::string_view number, std::size_t mark) {
  const std::size_t first = number.find_first_of("0123456789");
  return first < mark && mark - first <= 3 && number[first] != '0' && number.size() - mark == 4 &&
         number.find_first_of("eE") == std::string_view::npos;
}

}  // namespace

void for_each_row(std::string_view text, char separator, const RowReader& read) {
  require_text(text);
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  csv_parser parser{};
  csv_init(&parser, 0);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> cleanup(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });

  Rows rows;
  for (std::size_t line = 1; !text.empty(); ++line) {
    std::size_t length = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
    if (text.substr(length - 1).starts_with("\r\n")) ++length;
    csv_parse(&parser, text.data(), length, Rows::add_cell, Rows::end_row, &rows);
    text.remove_prefix(length);
    if (text.empty()) csv_fini(&parser, Rows::add_cell, Rows::end_row, &rows);
    if (!rows.complete) continue;
    while (!rows.cells.empty() && rows.cells.back().empty()) rows.cells.pop_back();
    if (!rows.cells.empty() && !read(rows.cells, line)) return;
    rows.cells.clear();
    rows.complete = false;
  }
}

std::string csv_text(const std::string& text) {
  std::string inert = text.find_first_of("=+-@\t\r") == 0 ? "'" + text : text;
  if (inert.find_first_of(",\"\r\n") == std::string::npos) return inert;
  std::string cell(2 * inert.size() + 2, '\0');
  cell.resize(csv_write(cell.data(), cell.size(), inert.data(), inert.size()));
  return cell;
}

double TableNumbers::read(const std::string& cell, std::size_t line, std::string_view column) {
  const auto place = [&] {
    return fmt::format("line {}: {} is {}", line, column, in_quotes(cell));
  };
  std::string digits = cell;
  const std::size_t mark = digits.find_first_of(".,");
  if (mark != std::string::npos) digits[mark] = '.';
  const auto number = parse_number(digits);
  if (!number)
    throw InputError(place() + ", but must be a number, without units or thousands separators");
  if (mark == std::string::npos) return *number;

  if (mark_ == 0) {
    mark_ = cell[mark];
    first_marked_ = place();
  }
  if (cell[mark] != mark_) {
    throw InputError(fmt::format("{}, and at {}; use decimal points or decimal commas, not both",
                                 place(), first_marked_));
  }
  mark_is_decimal_ = mark_is_decimal_ || !could_group_thousands(cell, mark);
  return *number;
}

void TableNumbers::finish() const {
  if (mark_ == doubtful_mark_ && !mark_is_decimal_) {
    throw InputError(first_marked_ +
                     ", which could be a decimal or have a thousands separator; "
                     "save the table with commas between cells and decimal points");
  }
}

}  // namespace motes

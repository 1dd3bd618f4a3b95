#include "io/csv.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>

#include "core/characters.hpp"
#include "core/text.hpp"
#include "io/files.hpp"

namespace motes {
namespace {

/// Removes blanks from both ends, including the invisible ones that come from web pages.
std::string_view without_padding(std::string_view cell) {
  for (std::size_t size = 0; size != cell.size();) {
    size = cell.size();
    for (const std::string_view blank : {" ", "\t", "\u00A0", "\u202F", "\u200B", "\uFEFF"}) {
      if (cell.starts_with(blank)) cell.remove_prefix(blank.size());
      if (cell.ends_with(blank)) cell.remove_suffix(blank.size());
    }
  }
  return cell;
}

/// libcsv, for one row at a time.
class RowParser {
 public:
  /// With a `quote` of 0, quotes are characters like any other.
  RowParser(char separator, char quote, unsigned char options) : separator_(separator) {
    csv_init(&parser_, options);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_quote(&parser_, static_cast<unsigned char>(quote));
    csv_set_space_func(&parser_, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
  }
  ~RowParser() { csv_free(&parser_); }
  RowParser(const RowParser&) = delete;
  RowParser& operator=(const RowParser&) = delete;

  /// Takes a line without its ending, and says whether it was well formed.
  bool feed(std::string_view line) {
    line_.assign(line).push_back('\n');
    if (separator_ == ' ') std::replace(line_.begin(), line_.end(), '\t', ' ');
    return csv_parse(&parser_, line_.data(), line_.size(), add_cell, end_row, this) == line_.size();
  }

  /// False while a quoted cell is open.
  bool has_row() const { return has_row_; }

  /// Returns the cells so far, without empty ones at the end, and starts a new row.
  void take_row(std::vector<std::string>& cells) {
    csv_fini(&parser_, nullptr, nullptr, nullptr);
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    cells.swap(cells_);
    cells_.clear();
    has_row_ = false;
  }

 private:
  static void add_cell(void* text, std::size_t size, void* parser) {
    auto& self = *static_cast<RowParser*>(parser);
    std::string_view cell = without_padding({size > 0 ? static_cast<const char*>(text) : "", size});
    // A comma beside a space, as in "1 ,2", belongs to the gap and is not a decimal mark.
    if (self.separator_ == ' ' && cell.starts_with(',')) cell.remove_prefix(1);
    if (self.separator_ == ' ' && cell.ends_with(',')) cell.remove_suffix(1);
    if (!cell.empty() || self.separator_ != ' ') self.cells_.emplace_back(cell);
  }
  static void end_row(int /*terminator*/, void* parser) {
    static_cast<RowParser*>(parser)->has_row_ = true;
  }

  csv_parser parser_{};
  char separator_;
  std::string line_;
  std::vector<std::string> cells_;
  bool has_row_ = false;
};

/// Removes the first line from the text, and returns it without its ending.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

bool could_group_thousands(std::string_view number, std::size_t mark) {
  const std::size_t first = number.find_first_of("0123456789");
  return first < mark && mark - first <= 3 && number[first] != '0' && number.size() - mark == 4 &&
         number.find_first_of("eE") == std::string_view::npos;
}

}  // namespace

void for_each_row(std::string_view text, char separator, const RowReader& read) {
  require_text(text);
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  RowParser parser(separator, '"', CSV_REPALL_NL);
  std::vector<std::string> cells;
  std::size_t searched_line = 0;
  for (std::size_t line = 1, next_line = 2; !text.empty(); line = next_line++) {
    const std::string_view first = take_line(text);
    parser.feed(first);
    const bool quote_is_open = !parser.has_row();
    parser.take_row(cells);
    // A cell goes on over several lines only if its quotes are exactly as CSV prescribes. Any other
    // open quote is a stray one, which must not swallow the rows that follow.
    if (quote_is_open) {
      RowParser strict(separator, '"', CSV_STRICT);
      std::string_view rest = text;
      std::size_t last = line;
      bool well_formed = line >= searched_line && strict.feed(first);
      for (; well_formed && !strict.has_row() && !rest.empty(); ++last)
        well_formed = strict.feed(take_line(rest));
      searched_line = std::max(searched_line, last);  // Searching there again would be quadratic.
      if (strict.has_row()) {
        strict.take_row(cells);
        text = rest;
        next_line = last + 1;
      } else {
        RowParser literal(separator, 0, 0);
        literal.feed(first);
        literal.take_row(cells);
      }
    }
    if (!cells.empty() && !read(cells, line)) return;
  }
}

std::vector<std::string> cells_of_line(std::string_view line, char separator) {
  std::vector<std::string> found;
  for_each_row(line, separator, [&](const std::vector<std::string>& cells, std::size_t /*line*/) {
    found = cells;
    return false;
  });
  return found;
}

std::optional<double> table_number(std::string cell) {
  if (const std::size_t mark = cell.find(','); mark != std::string::npos) {
    if (mark + 1 == cell.size()) return std::nullopt;  // As in "1, 2", it is not a decimal mark.
    cell[mark] = '.';
  }
  return parse_number(cell);
}

std::string csv_text(const std::string& text) {
  std::string safe_text = text.find_first_of("=+-@\t\r") == 0 ? "'" + text : text;
  if (safe_text.find_first_of(",\"\r\n") == std::string::npos) return safe_text;
  std::string cell(2 * safe_text.size() + 2, '\0');
  cell.resize(csv_write(cell.data(), cell.size(), safe_text.data(), safe_text.size()));
  return cell;
}

double TableNumbers::read(const std::string& cell, std::size_t line, std::string_view column) {
  const auto place = [&] {
    return fmt::format("line {}: {} is {}", line, column, in_quotes(cell));
  };
  const auto number = table_number(cell);
  if (!number) {
    throw InputError(place() + ", but must be a number, without units or thousands separators" +
                     character_hint(cell));
  }
  const std::size_t mark = cell.find_first_of(".,");
  if (mark == std::string::npos) return *number;

  if (mark_ == 0) {
    mark_ = cell[mark];
    first_place_with_mark_ = place();
  }
  if (cell[mark] != mark_) {
    throw InputError(fmt::format("{}, and at {}; use decimal points or decimal commas, not both",
                                 place(), first_place_with_mark_));
  }
  mark_is_decimal_ = mark_is_decimal_ || !could_group_thousands(cell, mark);
  return *number;
}

void TableNumbers::finish() const {
  if (mark_ == ambiguous_mark_ && !mark_is_decimal_) {
    throw InputError(first_place_with_mark_ +
                     ", which could be a decimal or have a thousands separator; "
                     "save the table with commas between cells and decimal points");
  }
}

}  // namespace motes

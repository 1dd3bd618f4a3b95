#include "io/particle_header.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "io/csv.hpp"

namespace motes {
namespace {

constexpr std::size_t max_title_lines = 100;
constexpr std::size_t max_columns = 16'384;  // As in a spreadsheet.
/// Spaces come last, since they also stand within the cells of the others.
constexpr std::string_view column_separators = ",;\t| ";

/// NumPy and gnuplot write comments, and the header too, after "# ".
bool is_comment(const std::vector<std::string>& cells) {
  return cells[0] == "#" || cells[0].starts_with("# ");
}

bool has_number(const std::vector<std::string>& cells) {
  return std::any_of(cells.begin(), cells.end(),
                     [](const std::string& cell) { return table_number(cell).has_value(); });
}

/// In lower case, without a comment sign, and without a unit as in "x (m)", "x [m]" or "x/m".
std::vector<std::string> column_names(const std::vector<std::string>& cells, char separator) {
  std::vector<std::string> names;
  for (const std::string& cell : cells) {
    std::string_view name = cell;
    // Between commas, a sign alone may be the name of a column that numbers the rows.
    if (names.empty() && name.find_first_of("#%") == 0 && (name.size() > 1 || separator == ' '))
      name = trimmed(name.substr(1));
    if (separator == ' ' && (name.empty() || name.find_first_of("([") == 0 || name.ends_with(':')))
      continue;
    names.push_back(lowercase(name));
  }
  const std::vector<std::string> in_full = names;
  for (std::string& name : names) {
    const std::string bare(trimmed(std::string_view(name).substr(0, name.find_first_of("([/"))));
    if (!bare.empty() && std::count(in_full.begin(), in_full.end(), bare) == 0) name = bare;
  }
  return names;
}

/// The last row above the numbers that names the columns x and y.
std::optional<ParticleHeader> header_with(std::string_view text, char separator) {
  std::optional<ParticleHeader> header;
  for_each_row(text, separator, [&](const std::vector<std::string>& cells, std::size_t line) {
    if (cells.size() > max_columns) return false;
    std::vector<std::string> names = column_names(cells, separator);
    const auto has = [&](const char* name) {
      return std::count(names.begin(), names.end(), name) > 0;
    };
    if (has("x") && has("y")) {
      header = {separator, line, std::move(names)};
    } else if (header && !is_comment(cells) && has_number(cells)) {
      return false;
    }
    return line < max_title_lines;
  });
  return header;
}

/// How many cells the first row below the header has, if there is a number among them.
std::size_t first_row_size(std::string_view text, const ParticleHeader& header, char separator) {
  std::size_t size = 0;
  for_each_row(text, separator, [&](const std::vector<std::string>& cells, std::size_t line) {
    if (line <= header.line || is_comment(cells)) return true;
    if (has_number(cells)) size = cells.size();
    return false;
  });
  return size;
}

}  // namespace

std::optional<ParticleHeader> find_particle_header(std::string_view text) {
  for (const char separator : column_separators) {
    std::optional<ParticleHeader> header = header_with(text, separator);
    if (!header) continue;
    header->first_row_size = first_row_size(text, *header, separator);
    // NumPy writes a header as it is given, whatever it then puts between the numbers.
    for (const char other : column_separators) {
      if (header->first_row_size > 0 ||
          first_row_size(text, *header, other) != header->names.size())
        continue;
      header->separator = other;
      header->first_row_size = header->names.size();
    }
    return header;
  }
  return std::nullopt;
}

bool ParticleHeader::is_remark(const std::vector<std::string>& cells) const {
  const auto is_rule = [](const std::string& cell) {
    return cell.find_first_not_of("-:") == std::string::npos;
  };
  if (separator == '|' && std::all_of(cells.begin(), cells.end(), is_rule)) return true;
  if (cells[0] == "```") return true;
  if (!is_comment(cells)) return false;
  // In a column of labels, a particle may well be called "# 1".
  return separator == ' ' || names[0] == "x" || names[0] == "y" || !has_number(cells);
}

}  // namespace motes

#include "io/particle_csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/text.hpp"
#include "io/csv.hpp"
#include "io/particle_header.hpp"

namespace motes {
namespace {

constexpr std::size_t max_csv_bytes = std::size_t{4096} << 20U;
/// 1e30, and a little more for its rounding to a float.
constexpr double max_magnitude = 1.000001e30;

[[noreturn]] void refuse_too_many_rows() {
  throw InputError(
      fmt::format("has more than the limit of {} particles", with_commas(max_particles)));
}

/// Notices when the rows are not one for each particle, as in a recording of several frames.
class FrameDetector {
 public:
  explicit FrameDetector(const std::vector<std::string>& names)
      : id_(find_among(names, {"id", "particle", "particle_id", "track_id"})),
        frame_(find_among(names, {"frame", "step", "timestep"})) {}

  void add(const std::vector<std::string>& cells) {
    if (id_ < cells.size() && !cells[id_].empty())
      ids_.push_back(std::hash<std::string>()(cells[id_]));
    if (frame_ < cells.size() && frames_.size() < 2) frames_.insert(cells[frame_]);
  }

  void report(std::vector<std::string>& warnings) {
    std::sort(ids_.begin(), ids_.end());
    const auto distinct_end = std::unique(ids_.begin(), ids_.end());
    const auto distinct = static_cast<std::size_t>(distinct_end - ids_.begin());
    if (distinct == ids_.size() && frames_.size() < 2) return;
    const std::string evidence = distinct == ids_.size()
                                     ? "the rows are from different times"
                                     : fmt::format("ids repeat ({} rows for {})",
                                                   with_commas(ids_.size()), with_commas(distinct));
    warnings.push_back(evidence +
                       ", so the file looks like several frames; every row becomes a particle, so "
                       "keep the rows of one frame");
  }

 private:
  /// The index of the first wanted column, or npos.
  static std::size_t find_among(const std::vector<std::string>& names,
                                std::initializer_list<const char*> wanted) {
    const auto found = std::find_first_of(names.begin(), names.end(), wanted.begin(), wanted.end());
    return found == names.end() ? std::string::npos
                                : static_cast<std::size_t>(found - names.begin());
  }

  std::size_t id_;
  std::size_t frame_;
  std::vector<std::size_t> ids_;
  std::set<std::string> frames_;
};

/// Whether the row holds totals or means, as a spreadsheet's last row often does.
bool is_summary(const std::vector<std::string>& cells) {
  constexpr std::array labels{"total", "totals", "subtotal", "grand total",
                              "sum",   "mean",   "average"};
  std::string label = lowercase(cells[0]);
  if (label.ends_with(':')) label.pop_back();
  return std::count(labels.begin(), labels.end(), std::string_view(label)) > 0;
}

/// Two stray quotes can make a well-formed cell of all the rows between them.
bool may_hide_rows(const std::vector<std::string>& cells, char separator) {
  return std::any_of(cells.begin(), cells.end(), [&](const std::string& cell) {
    return cell.find('\n') != std::string::npos && cell.find(separator) != std::string::npos &&
           cell.find_first_of("0123456789") != std::string::npos;
  });
}

/// For each of the model's columns that the file has, the cell that holds it.
std::map<std::size_t, std::size_t> match_columns(const ParticleHeader& header, const Model& model,
                                                 std::vector<std::string>& warnings) {
  std::vector<std::string> listed;
  for (const Column& column : model.info().columns) {
    if (column.listed) listed.push_back(column.name);
  }
  std::map<std::size_t, std::size_t> cells;
  for (std::size_t cell = 0; cell < header.names.size(); ++cell) {
    const std::string& name = header.names[cell];
    const auto column = model.column(name);
    if (column && model.info().columns[*column].listed) {
      if (cells.contains(*column))
        throw InputError(fmt::format("line {}: the column {} is repeated", header.line, name));
      cells[*column] = cell;
    } else if (!name.empty() && name != "id") {
      warnings.push_back(fmt::format("the column {} is ignored; {} has {}", in_quotes(name),
                                     model.info().name, joined(listed)));
    }
  }
  if (!cells.contains(model.info().dimensions - 1))
    throw InputError(fmt::format("line {}: the column z is missing", header.line));
  return cells;
}

float read_cell(const std::string& cell, const Column& column, std::size_t line,
                TableNumbers& numbers) {
  if (!column.words.empty()) {
    const auto word = std::find(column.words.begin(), column.words.end(), lowercase(cell));
    if (word != column.words.end()) return static_cast<float>(word - column.words.begin());
    throw InputError(fmt::format("line {}: {} is {}, but must be one of {}", line, column.name,
                                 in_quotes(cell), joined(column.words)));
  }
  const double number = numbers.read(cell, line, column.name);
  if (std::abs(number) > max_magnitude) {
    throw InputError(
        fmt::format("line {}: {} is {}, but must be from -1e30 to 1e30", line, column.name, cell));
  }
  return static_cast<float>(number);
}

}  // namespace

bool is_particle_table(std::string_view text) {
  const std::optional<ParticleHeader> header = find_particle_header(text);
  // A matrix whose species are called x and y has one more column, for the labels of its rows.
  return header && !header->names.front().empty() && header->first_row_size <= header->names.size();
}

ParticleTable parse_particle_csv(std::string_view text, const Model& model,
                                 std::vector<std::string>& warnings,
                                 const std::string& species_name) {
  if (trimmed(text).empty()) throw InputError("is empty");
  std::optional<ParticleHeader> found = find_particle_header(text);
  if (!found) {
    throw InputError(
        "has no header that names the columns x and y, between commas, semicolons, tabs or spaces");
  }
  ParticleHeader& header = *found;
  std::replace(header.names.begin(), header.names.end(), species_name, std::string("species"));
  // Counting the lines is far quicker than reading them, but some may be blank or comments.
  constexpr std::size_t max_other_lines = 1000;
  const auto lines = static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
  if (lines > header.line + max_particles + max_other_lines) refuse_too_many_rows();
  const auto cell_of = match_columns(header, model, warnings);
  TableNumbers numbers(header.separator);
  FrameDetector frames(header.names);
  std::optional<std::size_t> multiline_cell_line;
  std::optional<std::size_t> summary_line;
  ParticleTable table;
  const auto read_row = [&](const std::vector<std::string>& cells, std::size_t line) {
    if (line <= header.line || header.is_remark(cells)) return true;
    if (is_summary(cells)) {
      if (!summary_line) summary_line = line;
      return true;
    }
    // Between spaces, a missing cell leaves no gap, and the others would shift.
    if (cells.size() > header.names.size() ||
        (header.separator == ' ' && cells.size() < header.names.size())) {
      throw InputError(fmt::format("line {} has {} cells, but the header has {}", line,
                                   cells.size(), header.names.size()));
    }
    ++table.rows;
    if (table.rows > max_particles) refuse_too_many_rows();
    for (const auto& [index, cell] : cell_of) {
      const Column& column = model.info().columns[index];
      if (cell >= cells.size() || cells[cell].empty())
        throw InputError(fmt::format("line {}: {} is missing", line, column.name));
      table.columns[index].push_back(read_cell(cells[cell], column, line, numbers));
    }
    frames.add(cells);
    if (!multiline_cell_line && may_hide_rows(cells, header.separator)) multiline_cell_line = line;
    return true;
  };
  for_each_row(text, header.separator, read_row);
  numbers.finish();
  if (table.rows == 0) warnings.emplace_back("has a header, but no rows of particles");
  frames.report(warnings);
  if (summary_line)
    warnings.push_back(fmt::format("line {}: totals and means are not particles, and are left out",
                                   *summary_line));
  if (multiline_cell_line) {
    warnings.push_back(fmt::format(
        "line {}: a quoted cell goes on over several lines; any rows within it are not read",
        *multiline_cell_line));
  }
  return table;
}

std::vector<std::string> start_from_csv(Scene& scene, const Path& path) {
  std::vector<std::string> warnings;
  about(path.string(), [&] {
    scene.particles = std::make_shared<ParticleTable>(
        parse_particle_csv(read_file(path, max_csv_bytes), *scene.model, warnings));
    // Starting the scene checks the particles, and sets `count` to their number.
    scene.params.set(scene.start().params.changes_since(scene.settled_params()));
  });
  for (std::string& warning : warnings) warning.insert(0, path.string() + ": ");
  return warnings;
}

void write_particle_csv(const Path& path, const Model& model, const Particles& particles) {
  const std::vector<Column>& columns = model.info().columns;
  OutputFile file(path);
  std::string line = "id";
  for (const Column& column : columns) {
    if (column.listed) line += "," + column.name;
  }
  file.write(line + "\n");
  for (const std::uint32_t row : particles.rows_by_id()) {
    line = std::to_string(particles.ids()[row]);
    for (std::size_t c = 0; c < columns.size(); ++c) {
      if (!columns[c].listed) continue;
      const float value = particles[c][row];
      if (columns[c].words.empty()) {
        fmt::format_to(std::back_inserter(line), ",{:.9g}", value);
      } else {
        line += "," + columns[c].words.at(static_cast<std::size_t>(value));
      }
    }
    line += '\n';
    file.write(line);
  }
  file.commit();
}

}  // namespace motes

#include "io/particle_csv.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "io/csv.hpp"

namespace motes {
namespace {

constexpr std::size_t most_csv_bytes = std::size_t{4096} << 20U;
constexpr std::size_t most_title_lines = 100;
constexpr double largest_value = 1e30;

struct Header {
  char separator = ',';
  std::size_t line = 0;
  std::vector<std::string> names;
};

/// The first row that names the columns x and y, under whichever separator makes it do so.
Header find_header(std::string_view text) {
  for (const char separator : {',', ';', '\t'}) {
    Header header{separator, 0, {}};
    for_each_row(text, separator, [&](const std::vector<std::string>& cells, std::size_t line) {
      header.names.clear();
      for (const std::string& cell : cells) header.names.push_back(lowercase(cell));
      const auto has = [&](const char* name) {
        return std::count(header.names.begin(), header.names.end(), name) > 0;
      };
      if (has("x") && has("y")) header.line = line;
      return header.line == 0 && line < most_title_lines;
    });
    if (header.line > 0) return header;
  }
  if (trimmed(text).empty()) throw InputError("is empty");
  throw InputError(
      "has no header that names the columns x and y, between commas, semicolons or tabs");
}

/// For each of the model's columns that the file has, the cell that holds it.
std::map<std::size_t, std::size_t> match_columns(const Header& header, const Model& model,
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
      if (!cells.emplace(*column, cell).second) {
        throw InputError(fmt::format("line {}: the column {} is repeated", header.line, name));
      }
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
  if (std::abs(number) > largest_value * 1.000001) {
    throw InputError(
        fmt::format("line {}: {} is {}, but must be from -1e30 to 1e30", line, column.name, cell));
  }
  return static_cast<float>(number);
}

}  // namespace

ParticleTable parse_particle_csv(std::string_view text, const Model& model,
                                 std::vector<std::string>& warnings) {
  const Header header = find_header(text);
  // Counted first, which is far quicker than reading them.
  if (static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n')) >
      max_particles + header.line + 1000)
    throw InputError("has more than the limit of 33,554,432 particles");
  const auto cell_of = match_columns(header, model, warnings);
  TableNumbers numbers(header.separator);
  ParticleTable table;
  for_each_row(text, header.separator,
               [&](const std::vector<std::string>& cells, std::size_t line) {
                 if (line <= header.line) return true;
                 if (cells.size() > header.names.size()) {
                   throw InputError(fmt::format("line {} has {} cells, but the header has {}", line,
                                                cells.size(), header.names.size()));
                 }
                 if (++table.rows > max_particles)
                   throw InputError("has more than the limit of 33,554,432 particles");
                 for (const auto& [index, cell] : cell_of) {
                   const Column& column = model.info().columns[index];
                   if (cell >= cells.size() || cells[cell].empty())
                     throw InputError(fmt::format("line {}: {} is missing", line, column.name));
                   table.columns[index].push_back(read_cell(cells[cell], column, line, numbers));
                 }
                 return true;
               });
  numbers.finish();
  return table;
}

std::vector<std::string> start_from_csv(Scene& scene, const Path& path) {
  std::vector<std::string> warnings;
  about(path.string(), [&] {
    scene.particles = std::make_shared<ParticleTable>(
        parse_particle_csv(read_file(path, most_csv_bytes), *scene.model, warnings));
    // Starting checks the particles, and tells the count that they set.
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
    file.write(line += '\n');
  }
  file.commit();
}

}  // namespace motes

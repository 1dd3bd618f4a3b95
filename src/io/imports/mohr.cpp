#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "core/memory.hpp"
#include "core/text.hpp"
#include "io/fields.hpp"
#include "io/imports/imports.hpp"
#include "io/imports/zip.hpp"
#include "io/matrix_text.hpp"
#include "io/particle_csv.hpp"
#include "io/preset.hpp"
#include "motes/roles.hpp"

namespace motes::imports {
namespace {

constexpr double time_step = 0.02;
/// Five doubles with all their digits take about 100 bytes.
constexpr std::size_t max_bytes_per_row = 200;
constexpr std::size_t max_table_bytes = std::size_t{1} << 30U;
/// The file has four short lines. The limit bounds the TOML parser's depth of recursion.
constexpr std::size_t max_settings_bytes = 4096;

struct Physics {
  bool wraps = true;
  double radius = 0.02;
  double friction = 0.85;
  double force = 1;
};

toml::table parse_toml(const std::string& text) {
  require_text(text);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("line {}: {}", error.source().begin.line, error.description()));
  }
}

Physics physics_from(const std::string& text, std::vector<std::string>& notes) {
  const toml::table table = parse_toml(text);
  Physics physics;
  std::vector<std::string> assumed;
  const auto number = [&](const char* key, double& value, Range limits) {
    if (!table.contains(key)) {
      assumed.push_back(fmt::format("{} {}", key, value));
      return;
    }
    const auto given = table[key].value<double>();
    value = number_in(key, given ? Value(*given) : Value(table[key].value_or("")), limits);
  };
  number("radius", physics.radius, {1e-6, 1});
  number("friction", physics.friction, {0, 1});
  number("force", physics.force, {0, 1000});
  if (table.contains("boundaries")) {
    const Param rule{.key = "boundaries", .kind = Kind::choice, .choices = {"periodic", "clamped"}};
    physics.wraps = rule.validated(table["boundaries"].value_or("")).text() == "periodic";
  } else {
    assumed.emplace_back("periodic boundaries");
  }
  if (!assumed.empty()) notes.push_back("Not in the file, and assumed: " + joined(assumed) + ".");
  notes.emplace_back("Its program saves no time step and no colors; a step of 0.02 s is assumed.");
  return physics;
}

Scene scene_with(const Physics& physics) {
  // Motes applies friction after the force, and particle-life-app before it.
  const double decay = std::max(std::pow(physics.friction, 60 * time_step), 1e-3);
  Scene scene = foreign_life({1, 1}, physics.radius, 0.002);
  scene.params.set(
      std::vector<Change>{{"law", "tent"},
                          {"core_radius", rounded(0.3 * physics.radius, 12)},
                          {"core_strength", 1},
                          {"friction_decay", decay},
                          {"gain", time_step * time_step * physics.radius * physics.force / decay},
                          {"boundary", physics.wraps ? "wrap" : "clamp"},
                          {"count", 10'000}});
  return scene;
}

void set_matrix(Scene& scene, const Matrix& matrix) {
  scene.params.set("matrix", matrix.value());
  scene.params.set("species", static_cast<double>(matrix.side()));
  match_generator_to_matrix(scene);
}

/// Counts the rows before it keeps any, so that a small zip cannot claim much memory.
std::string unpack_table(const Zip& zip, const Model& model) {
  std::size_t rows = 0;
  std::size_t bytes = 0;
  char before = '\n';
  zip.scan("particles.tsv", [&](std::string_view piece) {
    for (const char letter : piece) {
      if (before == '\n' && letter != '\n' && letter != '\r') ++rows;
      before = letter;
    }
    bytes += piece.size();
    if (rows > max_particles + 1)
      throw InputError("has more than the limit of 33,554,432 particles");
    if (bytes > std::min(max_bytes_per_row * (rows + 1000), max_table_bytes))
      throw InputError(fmt::format("unpacks to more than its {} rows can need", with_commas(rows)));
  });
  check_memory(model, rows);
  return zip.read("particles.tsv", bytes);
}

ParticleTable particles_from(std::string_view text, const Model& model,
                             std::vector<std::string>& notes) {
  ParticleTable table = parse_particle_csv(text, model, notes, "color");
  for (auto& [column, values] : table.columns) {
    if (!model.info().columns[column].name.starts_with('v')) continue;
    for (float& velocity : values) velocity = static_cast<float>(velocity * time_step);
  }
  return table;
}

double species_in(const ParticleTable& table, const Model& model) {
  const auto colors = table.columns.find(species_column_of(model.info()).value());
  if (colors == table.columns.end()) return 1;
  return std::clamp(
      std::floor(*std::max_element(colors->second.begin(), colors->second.end())) + 1.0, 1.0,
      double{max_species});
}

}  // namespace

bool is_zip(std::string_view bytes) {
  return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6");
}

Document mohr_zip(std::string_view bytes) {
  const Zip zip(bytes);
  if (!zip.has("particles.tsv") && !zip.has("matrix.tsv") && !zip.has("physics.toml")) {
    throw InputError(
        "is a zip without particles.tsv, matrix.tsv or physics.toml, so it is not a save of "
        "particle-life-app");
  }
  std::vector<std::string> notes;
  Scene scene = about("physics.toml", [&] {
    return scene_with(physics_from(
        zip.has("physics.toml") ? zip.read("physics.toml", max_settings_bytes) : "", notes));
  });
  const Model& model = *scene.model;
  if (zip.has("particles.tsv")) {
    scene.particles = std::make_shared<ParticleTable>(about(
        "particles.tsv", [&] { return particles_from(unpack_table(zip, model), model, notes); }));
    scene.params.set("count", static_cast<double>(scene.particles->rows));
    scene.params.set("species", species_in(*scene.particles, model));
  } else {
    notes.emplace_back("It has no particles; 10,000 are scattered at random.");
  }
  if (zip.has("matrix.tsv")) {
    about("matrix.tsv",
          [&] { set_matrix(scene, parse_matrix_text(zip.read("matrix.tsv", max_preset_bytes))); });
  } else {
    notes.emplace_back("It has no matrix; a random one is used.");
  }
  scene.check();
  if (scene.particles) about("particles.tsv", [&] { scene.start(); });
  Document document(std::move(scene));
  document.notes = std::move(notes);
  return document;
}

Document mohr_matrix(std::string_view text) {
  Document document(scene_with({}));
  set_matrix(document.scene, parse_matrix_text(text));
  document.scene.check();
  document.notes.emplace_back(
      "It holds only a matrix. particle-life-app's defaults are assumed: 10,000 particles, radius "
      "0.02, friction 0.85, force 1 and periodic boundaries.");
  return document;
}

}  // namespace motes::imports

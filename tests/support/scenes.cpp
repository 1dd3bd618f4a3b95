#include "support/scenes.hpp"

#include "cpu/simd.hpp"
#include "gpu/gpu.hpp"
#include "io/preset.hpp"
#include "support/catch.hpp"
#include "window/gl_context.hpp"

namespace motes::test {

Scene scene_of(const std::string& name, const std::vector<std::string>& settings,
               std::uint64_t seed) {
  Scene scene = open_scene(name);
  scene.seed = seed;
  for (const std::string& setting : settings) {
    const Change change = parse_setting(setting, scene.params);
    scene.params.set(change.key, change.value);
  }
  return scene;
}

Scene with_particles(Scene scene, const Rows& rows) {
  auto table = std::make_shared<ParticleTable>();
  table->rows = rows.size();
  for (const auto& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c)
      table->columns[c].push_back(static_cast<float>(row[c]));
  }
  scene.particles = table;
  scene.params.set(scene.start().params.changes_since(scene.settled_params()));
  return scene;
}

Rows rows_of(const Simulation& simulation, std::size_t columns) {
  const Particles& particles = simulation.world().particles.read();
  Rows rows;
  for (const std::uint32_t row : particles.rows_by_id()) {
    rows.emplace_back();
    for (std::size_t c = 0; c < columns; ++c) rows.back().push_back(particles[c][row]);
  }
  return rows;
}

double largest_difference(const Rows& a, const Rows& b) {
  REQUIRE(a.size() == b.size());
  double largest = 0;
  for (std::size_t row = 0; row < a.size(); ++row) {
    for (std::size_t c = 0; c < a[row].size(); ++c) {
      const double difference = std::abs(a[row][c] - b[row].at(c));
      if (std::isnan(difference)) return difference;
      largest = std::max(largest, difference);
    }
  }
  return largest;
}

bool all_finite(const Simulation& simulation) {
  const Rows rows = rows_of(simulation, simulation.model().info().columns.size());
  return largest_difference(rows, rows) == 0;
}

void advance(Simulation& simulation, int steps) {
  for (int i = 0; i < steps; ++i) simulation.step();
  simulation.finish();
}

double measured(const Simulation& simulation, const std::string& key) {
  const std::vector<Measure>& measures = simulation.model().info().measures;
  const auto found = std::find_if(measures.begin(), measures.end(),
                                  [&](const Measure& each) { return each.key == key; });
  return simulation.measure().at(static_cast<std::size_t>(found - measures.begin()));
}

std::uint64_t hash_of(const Simulation& simulation) {
  return simulation.world().particles.read().hash();
}

std::uint64_t hash_after(const Scene& scene, int steps, const EngineOptions& options) {
  Simulation simulation(scene, options);
  advance(simulation, steps);
  return hash_of(simulation);
}

Accelerator& gpu() {
  // Never destroyed: the graphics driver's own exit handlers would run first.
  static const auto* opengl = new OffscreenGl;
  static Gpu accelerator([] { opengl->context.make_current(); });
  REQUIRE(accelerator.unavailable_reason().value_or("").empty());
  return accelerator;
}

EngineOptions on(Backend backend, Neighbors neighbors) {
  return {.backend = backend,
          .neighbors = neighbors,
          .gpu = backend == Backend::gpu ? &gpu() : nullptr};
}

std::vector<EngineOptions> every_engine() {
  std::vector<EngineOptions> engines;
  for (const Backend backend : {Backend::reference, Backend::cpu, Backend::gpu}) {
    for (const Neighbors neighbors : {Neighbors::grid, Neighbors::all_pairs})
      engines.push_back(on(backend, neighbors));
  }
  return engines;
}

std::string name_of(const EngineOptions& options) {
  return std::string(motes::name_of(options.backend)) + ", " +
         neighbors_names.at(static_cast<std::size_t>(options.neighbors));
}

void check_same_bits(const Scene& scene, int steps) {
  const std::uint64_t expected =
      hash_after(scene, steps, {.backend = Backend::reference, .threads = 1});
  CHECK(expected != hash_after(scene, 0));
  for (const int threads : {1, 2, 7}) {
    CAPTURE(threads);
    CHECK(hash_after(scene, steps, {.threads = threads}) == expected);
  }
  for (const InstructionSet& set : instruction_sets()) {
    CAPTURE(set.name);
    CHECK(hash_after(scene, steps, {.simd = set.name}) == expected);
  }
}

Path fixture(const std::string& name) {
  return Path(MOTES_SOURCE_DIR) / "tests" / "fixtures" / name;
}

}  // namespace motes::test

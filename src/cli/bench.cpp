#include "cli/bench.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/figures.hpp"
#include "core/embedded.hpp"
#include "core/param_math.hpp"
#include "core/text.hpp"
#include "cpu/simd.hpp"
#include "cpu/tuner.hpp"
#include "gpu/gpu.hpp"
#include "io/json.hpp"
#include "io/preset.hpp"
#include "motes/measures.hpp"
#include "platform/machine.hpp"
#include "play/simulation.hpp"
#include "window/gl_context.hpp"

namespace motes {
namespace {

// Step counts are fixed and not timed, so that hashes can be compared between machines.
constexpr std::size_t timed_steps = 9;
/// The CPU's driver tries up to three methods in turn before it settles on one.
constexpr std::size_t tuning_steps = 3 * Tuner::rounds_per_trial;
constexpr std::uint64_t clumping_steps = 300;
constexpr std::uint64_t filling_steps = 2800;

// The largest scenes that the default run gives each backend, to stay under a minute on two cores.
constexpr std::size_t max_count_for_software_gpu = 15'000;
constexpr std::size_t max_count_for_reference = 20'000;
constexpr std::size_t max_count_to_clump_on_cpu = 200'000;
constexpr std::size_t max_count_to_clump_on_lattice = 20'000;
constexpr std::size_t max_count_for_cpu = 2'000'000;

std::vector<Scene> bench_scenes(const std::vector<std::string>& names) {
  std::vector<Scene> all;
  for (const EmbeddedFile& file : embedded_bench_scenes())
    all.push_back(parse_preset(file.content));
  const auto rank = [](const Scene& scene) {
    return std::tuple(scene.model->info().name, count_in(scene.params), scene.name);
  };
  std::sort(all.begin(), all.end(),
            [&](const Scene& a, const Scene& b) { return rank(a) < rank(b); });
  std::vector<Scene> chosen;
  for (const std::string& name : names) {
    const auto known = std::find_if(all.begin(), all.end(),
                                    [&](const Scene& scene) { return scene.name == name; });
    chosen.push_back(known != all.end() ? *known : open_scene(name));
    chosen.back().name = name;
  }
  return names.empty() ? all : chosen;
}

/// The fastest comes first, as it is the one that lets the scene clump.
std::vector<Backend> backends_for(const Scene& scene, const EngineOptions& engine, bool named) {
  const bool has_law = scene.model->info().law != nullptr;
  const std::size_t size = count_in(scene.params);
  const bool gpu_can =
      has_law && !engine.gpu->unavailable_reason() && size <= engine.gpu->capacity(*scene.model);
  const bool hardware = gpu_can && engine.gpu->is_hardware();
  if (named && engine.backend != Backend::automatic) return {engine.backend};
  std::vector<Backend> backends;
  if (named || size <= max_count_for_cpu) backends.push_back(Backend::cpu);
  if (has_law && size <= max_count_for_reference) backends.push_back(Backend::reference);
  if (hardware || (gpu_can && size <= max_count_for_software_gpu)) {
    backends.insert(size > max_count_to_clump_on_cpu ? backends.begin() : backends.end(),
                    Backend::gpu);
  }
  if (engine.backend != Backend::automatic)
    std::erase_if(backends, [&](Backend each) { return each != engine.backend; });
  return backends;
}

Value time_from(Simulation& simulation, const std::shared_ptr<const Moment>& start,
                Backend backend) {
  EngineOptions options = simulation.options();
  options.backend = backend;
  simulation.reconfigure(options);
  if (backend == Backend::cpu && simulation.model().info().law != nullptr) {
    simulation.apply(Resume{start});
    for (std::size_t step = 0; step < tuning_steps; ++step) simulation.step();
  }
  simulation.apply(Resume{start});
  const PairCensus census = simulation.counted_step();  // It also compiles and allocates.
  std::array<double, timed_steps> seconds{};
  for (double& each : seconds) each = simulation.timed_step();
  std::sort(seconds.begin(), seconds.end());
  const double median = seconds[timed_steps / 2];

  const Particles& particles = simulation.world().particles.read();
  const bool has_pairs = census.candidates > 0;
  return Value::Record{
      {"scene", simulation.scene().name},
      {"model", simulation.model().info().name},
      {"count", static_cast<double>(particles.size())},
      {"backend", name_of(backend)},
      {"from_step", static_cast<double>(start->world.step)},
      {"ms_per_step", rounded(1000 * median, 4)},
      {"neighbors",
       has_pairs
           ? Value(rounded(mean_neighbors(PointTree(particles), census.reach, census.domain), 4))
           : Value()},
      {"candidates_per_second",
       has_pairs ? Value(rounded(static_cast<double>(census.candidates) / median, 3)) : Value()},
      {"memory_bytes", static_cast<double>(simulation.memory_bytes())},
      {"hash", hash_text(simulation.world())}};
}

std::string table_row(const Value& result) {
  const auto figure = [&](const char* key, double unit, int decimals) {
    return result.at(key).is_number()
               ? fmt::format("{:.{}f}", result.at(key).number() / unit, decimals)
               : "-";
  };
  return fmt::format(
      "{:<15} {:>10} {:<10} {:>5} {:>9} {:>10} {:>9} {:>8}  {}\n", result.at("scene").text(),
      with_commas(static_cast<std::uint64_t>(result.at("count").number())),
      result.at("backend").text(), figure("from_step", 1, 0), figure("ms_per_step", 1, 3),
      figure("neighbors", 1, 1), figure("candidates_per_second", 1e9, 2),
      figure("memory_bytes", 1e6, 1), result.at("hash").text());
}

Value::Record hardware_of(const EngineOptions& engine) {
  const auto reason = engine.gpu->unavailable_reason();
  return {{"version", MOTES_VERSION},
          {"processor", processor_name()},
          {"threads", ThreadPool(engine.threads).size()},
          {"simd", instruction_set(engine.simd).name},
          {"renderer",
           reason ? "none: " + *reason
                  : engine.gpu->renderer() + (engine.gpu->is_hardware() ? "" : ", in software")}};
}

}  // namespace

void run_bench(const BenchArguments& arguments) {
  std::optional<OffscreenGl> opengl;
  Gpu gpu([&] { opengl.emplace(); });
  EngineOptions engine = engine_from(arguments.engine);
  engine.gpu = &gpu;
  const std::vector<Scene> scenes = bench_scenes(arguments.scenes);
  if (engine.backend == Backend::gpu && gpu.unavailable_reason())
    require_backend(engine, *scenes.front().model, scenes.front().params);

  Value::Record report = hardware_of(engine);
  if (!arguments.as_json) {
    for (const auto& [key, value] : report)
      print(fmt::format("{:<10} {}\n", key, value.is_text() ? value.text() : described(value)));
    print(
        "\nscene                count backend     from   ms/step  neighbors  G cand/s       MB  "
        "hash\n");
  }
  Value::List results;
  for (const Scene& scene : scenes) {
    const std::vector<Backend> backends = backends_for(scene, engine, !arguments.scenes.empty());
    if (backends.empty()) continue;
    EngineOptions fastest = engine;
    fastest.backend = backends.front();
    Simulation simulation(scene, fastest);
    std::vector starts{simulation.copy_moment()};
    const std::size_t quick = scene.model->info().law != nullptr ? max_count_to_clump_on_cpu
                                                                 : max_count_to_clump_on_lattice;
    if (fastest.backend == Backend::gpu || count_in(scene.params) <= quick ||
        !arguments.scenes.empty()) {
      const bool empty = simulation.world().particles.size() == 0;
      while (simulation.world().step < (empty ? filling_steps : clumping_steps)) simulation.step();
      starts.push_back(simulation.copy_moment());
    }
    for (const auto& start : starts) {
      if (start->world.particles.size() == 0) continue;  // A crowd has yet to walk in.
      for (const Backend backend : backends) {
        results.push_back(time_from(simulation, start, backend));
        if (!arguments.as_json) print(table_row(results.back()));
      }
    }
  }
  report.emplace_back("results", results);
  if (arguments.as_json) print(pretty_json(report));
}

}  // namespace motes

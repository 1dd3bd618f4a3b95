#include "cli/outputs.hpp"

#include "cli/console.hpp"
#include "cli/figures.hpp"
#include "core/text.hpp"
#include "io/json.hpp"
#include "io/particle_csv.hpp"
#include "io/scenes.hpp"
#include "io/screenshot.hpp"

namespace motes {
namespace {

Value::Record summary_of(const Simulation& simulation) {
  const World& world = simulation.world();
  const ModelInfo& info = simulation.model().info();
  const auto steps = static_cast<double>(simulation.steps_taken());
  Value::Record metrics;
  for (const double value : reported_measures(simulation))
    metrics.emplace_back(info.measures[metrics.size()].key, value);
  Value::Record summary{
      {"model", info.name},
      {"backend", name_of(simulation.backend())},
      {"count", static_cast<double>(world.particles.size())},
      {"step", static_cast<double>(world.step)},
      {"ms_per_step", steps > 0 ? rounded(1000 * simulation.stepping_seconds() / steps, 4) : 0.0},
      {"hash", hash_text(world)},
      {"metrics", metrics}};
  if (simulation.backend() == Backend::gpu) {
    summary.emplace_back("renderer", simulation.options().gpu->renderer());
  } else {
    summary.emplace_back("threads", simulation.threads());
    summary.emplace_back("simd", simulation.simd());
  }
  return summary;
}

}  // namespace

Outputs::Outputs(const RunPlan& plan) : plan_(plan) {
  const Scene& scene = plan.document.scene;
  if (plan.trajectory)
    trajectory_.emplace(*plan.trajectory, *scene.model, scene.params, plan.every);
  if (!plan.metrics) return;
  std::string header = "step";
  for (const Measure& measure : scene.model->info().measures) header += "," + measure.key;
  metrics_.emplace(*plan.metrics).write(header + "\n");
}

bool Outputs::attempt(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const std::bad_alloc&) {
    failures_.emplace_back("there is not enough memory");
  } catch (const std::exception& error) {
    failures_.emplace_back(error.what());
  }
  return false;
}

/// A file that fails is given up, which frees its room on a full disk.
template <class File, class Write>
void Outputs::write_to(std::optional<File>& file, const Write& write) {
  if (file && !attempt([&] { write(*file); })) file.reset();
}

void Outputs::record(Simulation& simulation) {
  const World& world = simulation.world();
  if (!phase_) phase_ = world.step % plan_.every;
  // In the window the user may open another model, whose measures do not fit the header.
  if (world.step % plan_.every != phase_ || &simulation.model() != plan_.document.scene.model)
    return;
  write_to(trajectory_, [&](TrajectoryFile& file) { file.add(world); });
  write_to(metrics_, [&](OutputFile& file) {
    simulation.finish();
    std::string row = std::to_string(world.step);
    for (const double value : reported_measures(simulation)) row += "," + shortest(value);
    file.write(row + "\n");
  });
}

void Outputs::finish(History& history, const std::function<Image()>& picture,
                     const Value::Record& extra) {
  Simulation& simulation = history.simulation();
  simulation.finish();
  write_to(metrics_, [](OutputFile& file) { file.commit(); });
  write_to(trajectory_, [](TrajectoryFile& file) { file.commit(); });
  attempt([&] {
    if (plan_.csv)
      write_particle_csv(*plan_.csv, simulation.model(), simulation.world().particles.read());
  });
  attempt([&] {
    if (plan_.save) warn(write_document(*plan_.save, history.document()));
  });
  attempt([&] {
    if (!plan_.png) return;
    std::vector<std::string> warnings;
    const PngPayload payload = payload_of(history.document(), plan_.with_snapshot, warnings);
    write_png(*plan_.png, picture(), payload);
    warn(warnings);
  });
  if (!failures_.empty()) throw std::runtime_error(joined(failures_, "\nmotes: "));

  // A fresh driver holds no scratch memory, which leaves room for the measures'.
  EngineOptions same = simulation.options();
  same.backend = simulation.backend();
  simulation.reconfigure(same);
  Value::Record summary = summary_of(simulation);
  summary.insert(summary.end(), extra.begin(), extra.end());
  print(compact_json(summary) + "\n");
}

}  // namespace motes

#include "cli/outputs.hpp"

#include <fmt/core.h>

#include "cli/console.hpp"
#include "core/text.hpp"
#include "io/json.hpp"
#include "io/particle_csv.hpp"
#include "io/png.hpp"
#include "io/scenes.hpp"

namespace motes {
namespace {

constexpr int measure_digits = 9;

Value::Record summary_of(const Simulation& simulation) {
  const World& world = simulation.world();
  const ModelInfo& info = simulation.model().info();
  const auto steps = static_cast<double>(simulation.steps_taken());
  Value::Record metrics;
  for (const double value : simulation.measure())
    metrics.emplace_back(info.measures[metrics.size()].key, rounded(value, measure_digits));
  Value::Record summary{
      {"model", info.name},
      {"backend", name_of(simulation.backend())},
      {"count", static_cast<double>(world.particles.size())},
      {"step", static_cast<double>(world.step)},
      {"ms_per_step", steps > 0 ? rounded(1000 * simulation.stepping_seconds() / steps, 4) : 0.0},
      {"hash", fmt::format("{:016x}", world.particles.read().hash())},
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
  if (const auto& format = plan.scene.model->info().trajectory; format && plan.trajectory)
    trajectory_.emplace(*plan.trajectory).write(format->header(plan.scene.params, plan.every));
  if (!plan.metrics) return;
  std::string header = "step";
  for (const Measure& measure : plan.scene.model->info().measures) header += "," + measure.key;
  metrics_.emplace(*plan.metrics).write(header + "\n");
}

void Outputs::record(Simulation& simulation) {
  const std::uint64_t step = simulation.world().step;
  // In the window the user may open another model, whose measures do not fit the header.
  if (step % plan_.every != 0 || &simulation.model() != plan_.scene.model) return;
  if (const auto& format = simulation.model().info().trajectory; format && trajectory_)
    trajectory_->write(format->rows(simulation.world(), step / plan_.every));
  if (!metrics_) return;
  simulation.finish();
  std::string row = std::to_string(step);
  for (const double value : simulation.measure())
    row += "," + shortest(rounded(value, measure_digits));
  metrics_->write(row + "\n");
}

void Outputs::finish(Simulation& simulation, const std::function<Image()>& picture,
                     const Value::Record& extra) {
  simulation.finish();
  std::vector<std::string> failures;
  const auto attempt = [&](const auto& write) {
    try {
      write();
    } catch (const std::runtime_error& error) {
      failures.emplace_back(error.what());
    }
  };
  attempt([&] {
    if (metrics_) metrics_->commit();
  });
  attempt([&] {
    if (trajectory_) trajectory_->commit();
  });
  attempt([&] {
    if (plan_.csv)
      write_particle_csv(*plan_.csv, simulation.model(), simulation.world().particles.read());
  });
  attempt([&] {
    if (plan_.save) warn(write_scene(*plan_.save, simulation.scene()));
  });
  attempt([&] {
    if (plan_.png) write_png(*plan_.png, picture());
  });
  if (!failures.empty()) throw std::runtime_error(joined(failures, "\nmotes: "));

  // A fresh driver holds no scratch memory, which leaves room for the measures'.
  EngineOptions same = simulation.options();
  same.backend = simulation.backend();
  simulation.reconfigure(same);
  Value::Record summary = summary_of(simulation);
  summary.insert(summary.end(), extra.begin(), extra.end());
  print(compact_json(summary) + "\n");
}

}  // namespace motes

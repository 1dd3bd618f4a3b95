#include "cli/outputs.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "cli/figures.hpp"
#include "core/cancellation.hpp"
#include "core/text.hpp"
#include "io/json.hpp"
#include "io/particle_csv.hpp"
#include "io/scenes.hpp"
#include "io/screenshot.hpp"
#include "platform/terminal.hpp"
#include "play/documents.hpp"

namespace motes {
namespace {

/// How long the summary's measures may hold up a user who has asked to stop.
constexpr std::chrono::milliseconds measuring_grace{500};

Value::Record final_measures(const Simulation& simulation, bool was_stopped) {
  Cancellation too_slow;
  if (was_stopped) too_slow.request_at(Cancellation::Clock::now() + measuring_grace);
  const CancellationScope scope(&too_slow);
  Value::Record metrics;
  try {
    for (const double value : reported_measures(simulation))
      metrics.emplace_back(simulation.model().info().measures[metrics.size()].key, value);
  } catch (const Canceled&) {
    warn({"the measures would take long, so the summary leaves them out"});
  }
  return metrics;
}

Value::Record summary_of(const Simulation& simulation, const Value::Record& metrics) {
  const World& world = simulation.world();
  const ModelInfo& info = simulation.model().info();
  const auto steps = static_cast<double>(simulation.steps_taken());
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

std::string advice_text(const Advice& advice) {
  std::string text = advice.text;
  if (!advice.action.empty()) text += " Try";
  for (const Change& change : advice.action)
    text += " --set " + shell_word(change.key + "=" + compact_json(change.value));
  return text;
}

/// In the window the user may open another model, or edit one, so that it no longer fits the files'
/// headers.
bool has_same_outputs(const Model& one, const Model& other) {
  const ModelInfo& a = one.info();
  const ModelInfo& b = other.info();
  return a.name == b.name &&
         std::ranges::equal(a.measures, b.measures, {}, &Measure::key, &Measure::key) &&
         std::ranges::equal(a.columns, b.columns, {}, &Column::name, &Column::name);
}

}  // namespace

Outputs::Outputs(const RunPlan& plan) : plan_(plan), distributions_(plan.distributions) {
  const Scene& scene = plan.document.scene;
  if (plan.trajectory)
    trajectory_ = TrajectoryFile::open(*plan.trajectory, *scene.model, scene.params, plan.every);
  if (!plan.metrics) return;
  std::string header = "step";
  for (const Measure& measure : scene.model->info().measures) header += "," + measure.key;
  metrics_.emplace(*plan.metrics).write(header + "\n");
}

bool Outputs::attempt(const std::function<void()>& write, const std::optional<Path>& file) {
  try {
    write();
    return true;
  } catch (const std::bad_alloc&) {
    failures_.push_back(file ? file->string() + ": there is not enough memory to write it"
                             : "there is not enough memory");
  } catch (const std::exception& error) {
    failures_.emplace_back(error.what());
  }
  return false;
}

/// A file that fails is given up, which frees its room on a full disk.
template <class Holder, class Write>
void Outputs::write_to(Holder& file, const Write& write) {
  if (file && !attempt([&] { write(*file); })) file.reset();
}

void Outputs::record(Simulation& simulation) {
  const World& world = simulation.world();
  if (!phase_) phase_ = world.step % plan_.every;
  const bool is_due = world.step % plan_.every == phase_;
  if (!is_due && plan_.distributions.outputs.empty()) return;
  if (!has_same_outputs(simulation.model(), *plan_.document.scene.model)) return;
  write_to(distributions_, [&](DistributionFiles& files) { files.record(simulation, is_due); });
  if (!is_due) return;
  write_to(trajectory_, [&](TrajectoryFile& file) { file.add(world); });
  write_to(metrics_, [&](OutputFile& file) {
    simulation.finish();
    std::string row = std::to_string(world.step);
    for (const double value : reported_measures(simulation)) row += "," + shortest(value);
    file.write(row + "\n");
  });
}

void Outputs::finish(History& history, const Ending& ending) {
  Simulation& simulation = history.simulation();
  simulation.finish();
  write_to(metrics_, [](OutputFile& file) { file.commit(); });
  write_to(trajectory_, [](TrajectoryFile& file) { file.commit(); });
  attempt([&] { simulation.release_memory(); });

  const auto document = [&] {
    return ending.keeps_future ? whole_document(history) : document_so_far(history);
  };
  const auto write = [&](const std::optional<Path>& path, const auto& writer) {
    if (path) attempt([&] { writer(*path); }, path);
  };
  write(plan_.csv, [&](const Path& path) {
    write_particle_csv(path, simulation.model(), simulation.world().particles.read());
  });
  write_to(distributions_, [&](DistributionFiles& files) { files.finish(simulation); });
  for (const DistributionPlan::Output& output : plan_.distributions.outputs) {
    if (distributions_)
      attempt([&] { distributions_->write(output, simulation.scene()); }, output.path);
  }
  write(plan_.save, [&](const Path& path) { warn(write_document(path, document())); });
  write(plan_.png, [&](const Path& path) {
    std::vector<std::string> warnings;
    const PngPayload payload = payload_of(document_so_far(history), plan_.with_snapshot, warnings);
    write_png(path, ending.picture(), payload);
    warn(warnings);
  });
  if (!failures_.empty()) throw std::runtime_error(joined(failures_, "\nmotes: "));

  for (const Advice& advice : simulation.model().advise(simulation.world()))
    warn({advice_text(advice)});
  Value::Record summary = summary_of(simulation, final_measures(simulation, ending.was_stopped));
  summary.insert(summary.end(), ending.extra.begin(), ending.extra.end());
  print(compact_json(summary) + "\n");
}

}  // namespace motes

#include "cli/sweep.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <future>

#include "cli/console.hpp"
#include "cli/output_checks.hpp"
#include "cli/sweep_folder.hpp"
#include "core/cancellation.hpp"
#include "core/memory.hpp"
#include "gpu/gpu.hpp"
#include "io/json.hpp"
#include "platform/signals.hpp"
#include "studio/contact_sheet.hpp"
#include "studio/video_renderer.hpp"
#include "window/gl_context.hpp"

namespace motes {
namespace {

/// An OpenGL context for each thread, or none at all.
class Contexts {
 public:
  Contexts(std::size_t count, bool needed) {
    if (count == 0) return;
    try {
      sdl_.emplace(SdlVideo::Mode::offscreen);
      while (each_.size() < count) each_.emplace_back(*sdl_, Size{16, 16}).release();
    } catch (const std::runtime_error& error) {
      each_.clear();
      if (needed) throw InputError(std::string("the gpu backend cannot be used: ") + error.what());
      warn({std::string("there will be no pictures: ") + error.what()});
    }
  }

  bool empty() const { return each_.empty(); }
  const GlContext* of(std::size_t thread) const { return empty() ? nullptr : &each_[thread]; }

 private:
  std::optional<SdlVideo> sdl_;
  std::deque<GlContext> each_;
};

/// The runs that are left, for threads to take one by one.
struct Backlog {
  const SweepPlan& plan;
  const SweepFolder& folder;
  std::vector<std::size_t> runs{};
  std::atomic<std::size_t> taken = 0;
  std::atomic<std::size_t> done = 0;
  std::atomic<bool> failed = false;

  bool goes_on() const { return !failed && !Interruption::requested(); }

  void work(EngineOptions engine, const GlContext* context, bool draws) {
    const CurrentContext current(context);
    Gpu gpu([] {});
    if (engine.backend == Backend::gpu) engine.gpu = &gpu;
    const Cancellation stop([this] { return !goes_on(); });
    const CancellationScope scope(&stop);
    try {
      for (std::size_t next = taken++; next < runs.size() && goes_on(); next = taken++)
        run(runs[next], engine, draws);
    } catch (const Canceled&) {
      return;  // The run is done again when the sweep is resumed.
    } catch (...) {
      failed = true;
      throw;
    }
  }

  void run(std::size_t number, const EngineOptions& engine, bool draws) {
    History history(plan.scene_of(number), engine, no_checkpoints);
    RunMeasures measures(plan.averaging);
    std::optional<OffscreenRenderer> renderer;
    if (draws)
      renderer.emplace(
          OffscreenRenderer::Options{.size = {sheet_picture_side, sheet_picture_side}});
    const auto watch = [&](Simulation& simulation) {
      measures.after_step(simulation);
      if (renderer) renderer->after_step(simulation, plan.steps);
    };
    if (!run_until(history, plan.steps, watch, [&](double) { return goes_on(); })) return;
    Simulation& ended = history.simulation();
    const Image picture = renderer ? renderer->picture(ended) : Image();
    folder.add(number, ended, measures.result(ended), renderer ? &picture : nullptr);
    ++done;
  }
};

}  // namespace

int run_sweep(const SweepArguments& arguments) {
  const SweepPlan plan(arguments);
  OutputChecks(arguments.scene.name).check_sweep_folder(plan.folder);
  const SweepFolder folder(plan);
  Backlog backlog{plan, folder};
  for (std::size_t run = 0; run < plan.runs(); ++run) {
    if (plan.is_ours(run) && !folder.has(run)) backlog.runs.push_back(run);
  }
  // Whole runs side by side lose nothing to waiting, and `auto` gives the same bits on any machine.
  const auto cores = static_cast<std::size_t>(ThreadPool(plan.engine.threads).size());
  const bool on_gpu = plan.engine.backend == Backend::gpu;
  const std::size_t threads = std::clamp<std::size_t>(
      backlog.runs.size(), 1,
      on_gpu
          ? 1
          : std::clamp<std::size_t>(worlds_in_memory(*plan.scene.model, plan.max_count), 1, cores));
  EngineOptions engine = plan.engine;
  engine.threads = static_cast<int>(cores / threads);

  const Contexts contexts(arguments.no_pictures && !on_gpu ? 0 : threads, on_gpu);
  const bool draws = !arguments.no_pictures && !contexts.empty();
  const Interruption interruption;
  std::vector<std::future<void>> workers;
  for (std::size_t i = 0; i < threads; ++i)
    workers.push_back(
        std::async(std::launch::async, [&, i] { backlog.work(engine, contexts.of(i), draws); }));
  for (Progress progress(backlog.runs.size()); const std::future<void>& worker : workers) {
    while (worker.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready)
      progress.update(backlog.done);
  }
  const std::size_t rows = folder.gather(draws);
  for (std::future<void>& worker : workers) worker.get();
  print(compact_json(Value::Record{{"runs", static_cast<double>(plan.runs())},
                                   {"ran", static_cast<double>(backlog.done)},
                                   {"done", static_cast<double>(rows)},
                                   {"results", (plan.folder / "results.csv").string()}}) +
        "\n");
  if (backlog.done == backlog.runs.size()) return 0;
  complain("interrupted; the same command resumes the sweep");
  return 1;
}

}  // namespace motes

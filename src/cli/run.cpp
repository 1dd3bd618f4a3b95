#include "cli/run.hpp"

#include <algorithm>

#include "app/app.hpp"
#include "cli/console.hpp"
#include "cli/outputs.hpp"
#include "core/text.hpp"
#include "gpu/gpu.hpp"
#include "io/folders.hpp"
#include "io/scenes.hpp"
#include "render/renderer.hpp"

namespace motes {
namespace {

constexpr Size default_size{1280, 720};

/// Draws the final picture of a run, and before it the steps that its trails still show.
class Photographer {
 public:
  Photographer(const Scene& scene, Size size, std::uint64_t last_step) : size_(size) {
    Renderer::check_size(size);
    Params params = scene.params;
    std::uint64_t longest = Renderer::trail_steps(params);
    for (const Event& event : scene.events) {
      params.set(event.changes);
      longest = std::max(longest, Renderer::trail_steps(params));
    }
    first_step_ = last_step - std::min(last_step, longest);
  }

  void watch(Simulation& simulation) {
    if (simulation.world().step > first_step_) take(simulation);
  }

  Image picture(Simulation& simulation) {
    take(simulation);
    return renderer_.capture(camera_.value());
  }

 private:
  void take(Simulation& simulation) {
    const auto frame = simulation.frame();
    const Camera best = Camera::of(*frame, size_);
    if (!camera_ || Renderer::trail_steps(frame->params) == 0) camera_ = best;
    fit_.ease(*camera_, best, 1.0f / 60);
    renderer_.take(frame, *camera_);
  }

  Size size_;
  std::uint64_t first_step_;
  Renderer renderer_;
  std::optional<Camera> camera_;
  AutoFit fit_;
};

}  // namespace

int run_headless(const RunArguments& arguments) {
  RunPlan plan(arguments);
  const std::uint64_t steps = plan.steps.value_or(0);
  std::optional<OffscreenGl> opengl;
  const auto need_opengl = [&] {
    if (!opengl) opengl.emplace();
  };
  Gpu gpu(need_opengl);
  plan.engine.gpu = &gpu;

  Simulation simulation(plan.scene, plan.engine);
  std::optional<Photographer> photographer;
  if (plan.png) {
    need_opengl();
    photographer.emplace(plan.scene, plan.size.value_or(default_size),
                         simulation.world().step + steps);
  }
  const Interruption interruption;
  Outputs outputs(plan);
  outputs.record(simulation);
  for (Progress progress(steps); simulation.steps_taken() < steps && !Interruption::requested();) {
    simulation.step();
    outputs.record(simulation);
    if (photographer) photographer->watch(simulation);
    progress.update(simulation.steps_taken());
  }
  outputs.finish(simulation, [&] { return photographer.value().picture(simulation); });
  if (simulation.steps_taken() == steps) return 0;
  complain("interrupted; the outputs are those of step " + std::to_string(simulation.world().step));
  return 1;
}

int run_in_window(const RunArguments& arguments) {
  const RunPlan plan(arguments);
  if (plan.output_dir) {
    make_folder(*plan.output_dir);
    check_writable(*plan.output_dir / "picture.png");
  }
  std::optional<Video> video;
  try {
    video.emplace(Video::Mode::display);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(std::string(error.what()) + "\nTry this instead: motes run " +
                             shell_word(arguments.scene.empty() ? default_scene : arguments.scene) +
                             " --steps 1500 --png motes.png");
  }
  Outputs outputs(plan);
  run_window(*video,
             {.scene = plan.scene,
              .engine = plan.engine,
              .size = plan.size,
              .steps = plan.steps,
              .ui_scale = plan.ui_scale,
              .paused = arguments.paused,
              .output_folder = plan.output_dir.value_or(default_output_folder()),
              .wants_picture = plan.png.has_value(),
              .record = [&](Simulation& simulation) { outputs.record(simulation); },
              .finish =
                  [&](Simulation& simulation, const std::function<Image()>& picture, double fps) {
                    outputs.finish(simulation, picture, {{"fps", rounded(fps, 4)}});
                  }});
  return 0;
}

}  // namespace motes

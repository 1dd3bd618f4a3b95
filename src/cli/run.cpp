#include "cli/run.hpp"

#include "app/app.hpp"
#include "cli/console.hpp"
#include "cli/figures.hpp"
#include "cli/outputs.hpp"
#include "core/cancellation.hpp"
#include "core/text.hpp"
#include "gpu/gpu.hpp"
#include "io/folders.hpp"
#include "io/scenes.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"
#include "studio/video_renderer.hpp"
#include "window/gl_context.hpp"

namespace motes {
namespace {

constexpr Size default_size{1280, 720};

void check_replay(const World& replayed, const World& recorded) {
  if (replayed.step == recorded.step && hash_text(replayed) != hash_text(recorded)) {
    warn(
        {"the replay's final state differs from the saved one; it is exact only with the "
         "recording's --neighbors, after a GPU only on the same device, and with a text only in "
         "the "
         "same version of the font Inter"});
  }
}

/// Returns false if Ctrl+C came first, in which case the world is as it was.
bool step_unless_interrupted(History& history) {
  const Cancellation interrupted(Interruption::requested);
  const CancellationScope scope(&interrupted);
  try {
    throw_if_canceled();
    history.step();
    return true;
  } catch (const Canceled&) {
    return false;
  }
}

bool replays_on_other_backend(History& history) {
  const Simulation& simulation = history.simulation();
  const Backend asked = simulation.options().backend;
  return asked != Backend::automatic && simulation.backend() != asked;
}

/// Without `--size`, the video gets `fallback_size`.
std::optional<VideoPlan> video_of(const RunPlan& plan, Size fallback_size) {
  std::optional<VideoPlan> video = plan.video;
  if (!video) return video;
  video->size = plan.size.value_or(fallback_size);
  video->transparent = plan.transparent && keeps_transparency(video->path);
  if (plan.transparent && !video->transparent) {
    warn({video->path.string() +
          ": this format keeps its background; for a transparent video, use .webm or .png"});
  }
  return video;
}

}  // namespace

int run_headless(const RunArguments& arguments) {
  if (!arguments.steps && !arguments.replay)
    throw InputError("--steps is required; see `motes --help`");
  RunPlan plan(arguments);
  std::optional<OffscreenGl> opengl;
  const auto need_opengl = [&] {
    if (!opengl) opengl.emplace();
  };
  Gpu gpu(need_opengl);
  plan.engine.gpu = &gpu;

  History history(plan.document, plan.engine, no_checkpoints);
  Simulation& simulation = history.simulation();
  const std::uint64_t first = history.world().step;
  const std::uint64_t last = plan.steps ? first + *plan.steps : history.outline().end;
  const Size size = plan.size.value_or(default_size);
  if (plan.png || plan.video) need_opengl();
  std::optional<OffscreenRenderer> picture_renderer;
  if (plan.png)
    picture_renderer.emplace(
        OffscreenRenderer::Options{.size = size, .transparent = plan.transparent});
  std::optional<VideoRenderer> video_renderer;
  if (const auto video = video_of(plan, default_size))
    video_renderer.emplace(*video, first, Interruption::requested_again);

  // An encoder may never answer, and giving it up must not cost the other outputs.
  const Interruption interruption(video_renderer ? Interruption::Second::is_noted
                                                 : Interruption::Second::ends_process);
  Outputs outputs(plan);
  outputs.record(simulation);
  outputs.attempt([&] {
    Progress progress(last - first);
    bool backend_is_as_asked = true;
    bool gpu_works = true;
    while (history.world().step < last && step_unless_interrupted(history)) {
      warn(history.take_warnings());
      if (const auto& failure = simulation.gpu_failure();
          failure && std::exchange(gpu_works, false))
        warn({*failure + "; the CPU has taken over"});
      if (backend_is_as_asked && replays_on_other_backend(history)) {
        backend_is_as_asked = false;
        complain(
            std::string("note: recorded steps replay on the backend that took them, here the ") +
            name_of(simulation.backend()) + "; --backend applies to new steps");
      }
      outputs.record(simulation);
      if (picture_renderer) picture_renderer->after_step(simulation, last);
      if (video_renderer && !outputs.attempt([&] { video_renderer->after_step(simulation); }))
        video_renderer.reset();
      progress.update(history.world().step - first);
    }
  });
  const bool cut_short = history.world().step < last;
  if (cut_short)
    complain("interrupted; the outputs are those of step " + std::to_string(history.world().step));
  if (cut_short && picture_renderer && OffscreenRenderer::trail_steps(simulation) > 1)
    warn({"the picture's trails are missing or short, as they are drawn only near the last step"});
  if (video_renderer) outputs.attempt([&] { video_renderer->finish(simulation); });
  if (plan.recorded_end) check_replay(history.world(), plan.recorded_end->world);
  outputs.finish(history, {.picture = [&] { return picture_renderer.value().picture(simulation); },
                           .was_stopped = cut_short});
  return cut_short ? 1 : 0;
}

int run_in_window(const RunArguments& arguments) {
  const RunPlan plan(arguments);
  if (plan.output_dir) {
    make_folder(*plan.output_dir);
    check_writable(*plan.output_dir / "picture.png");
  }
  const std::string& name = arguments.scene.name;
  std::optional<SdlVideo> video;
  try {
    video.emplace(SdlVideo::Mode::display);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(std::string(error.what()) + "\nTry this instead: motes run " +
                             shell_word(name.empty() ? default_scene : name) +
                             " --steps 1500 --png motes.png");
  }
  treat_hangup_as_termination();
  Outputs outputs(plan);
  const auto finish = [&](History& history, const WindowOptions::Ending& ending) {
    warn(ending.problems);
    outputs.attempt(ending.video);
    outputs.finish(history, {.picture = ending.picture,
                             .keeps_future = true,
                             .was_stopped = ending.was_closed,
                             .extra = {{"fps", rounded(ending.rates.frames, 4)},
                                       {"steps_per_second", rounded(ending.rates.steps, 4)}}});
  };
  run_window(*video, {.document = plan.document,
                      .offers_last_scene = name.empty(),
                      .engine = plan.engine,
                      .gpu = arguments.engine.gpu,
                      .size = plan.size,
                      .steps = plan.steps,
                      .ui_scale = plan.ui_scale,
                      .paused = arguments.paused,
                      .output_folder = plan.output_dir.value_or(default_output_folder()),
                      .wants_picture = plan.png.has_value(),
                      .transparent = plan.transparent,
                      .video = video_of(plan, {}),
                      .record = [&](History& history) { outputs.record(history.simulation()); },
                      .finish = finish});
  return 0;
}

}  // namespace motes

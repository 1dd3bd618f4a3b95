#include "cli/run.hpp"

#include "app/app.hpp"
#include "app/show/show.hpp"
#include "cli/console.hpp"
#include "cli/figures.hpp"
#include "cli/outputs.hpp"
#include "core/cancellation.hpp"
#include "core/text.hpp"
#include "gpu/gpu.hpp"
#include "io/featured.hpp"
#include "io/folders.hpp"
#include "io/json.hpp"
#include "io/scenes.hpp"
#include "live/sound_analysis.hpp"
#include "live/sound_file.hpp"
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

/// Null if there is none. A sound that cannot be read costs only itself.
std::shared_ptr<const Sound> let_history_hear(History& history, const RunPlan& plan) {
  if (!plan.audio) return nullptr;
  try {
    const MeasuredSound measured(read_sound(*plan.audio));
    history.set_soundtrack(measured.soundtrack(plan.sensitivity.value_or(1)));
    return measured.sound;
  } catch (const InputError& error) {
    warn({std::string(error.what()) + "; the scene runs without sound"});
    return nullptr;
  }
}

LiveOptions live_options_from(const RunArguments& arguments, const RunPlan& plan) {
  if (arguments.audio && arguments.microphone)
    throw InputError("the tracks hear either --audio or --microphone, but not both");
  LiveOptions live{.audio = plan.audio,
                   .microphone = arguments.microphone,
                   .sensitivity = plan.sensitivity,
                   .full_screen = arguments.full_screen || arguments.display};
  if (arguments.osc) live.osc = about("--osc", [&] { return OscAddress::parse(*arguments.osc); });
  if (arguments.display)
    live.display = static_cast<int>(whole_from("--display", *arguments.display, 1, 1000));
  if (arguments.speed) {
    live.speed = lowercase(*arguments.speed) == "max"
                     ? std::numeric_limits<double>::infinity()
                     : number_from("--speed", *arguments.speed, {0.001, 1000});
  }
  return live;
}

/// A show plays its scenes as they are, and writes nothing.
void refuse_what_show_ignores(const RunArguments& arguments) {
  const SceneArguments& scene = arguments.scene;
  if (arguments.csv || arguments.metrics || arguments.trajectory || arguments.png ||
      arguments.video || arguments.save)
    throw InputError("--show writes no files; leave out the outputs");
  if (!scene.settings.empty() || !scene.tracks.empty() || scene.seed || scene.look || scene.shape ||
      scene.no_events || scene.no_tracks || arguments.particles || arguments.replay)
    throw InputError("--show plays its scenes as they are; save a changed one as a preset first");
}

/// Says each thing once.
class RunWarnings {
 public:
  void after_step(History& history) {
    const Simulation& simulation = history.simulation();
    warn(history.take_warnings());
    if (const auto& failure = simulation.gpu_failure(); failure && is_first("gpu"))
      warn({*failure + "; the CPU has taken over"});
    if (const auto& problem = simulation.track_problem(); problem && is_first("track"))
      warn({*problem + "; such values are skipped"});
    if (replays_on_other_backend(history) && is_first("backend")) {
      complain(std::string("note: recorded steps replay on the backend that took them, here the ") +
               name_of(simulation.backend()) + "; --backend applies to new steps");
    }
  }

 private:
  bool is_first(const char* topic) { return said_.insert(topic).second; }

  std::set<std::string_view> said_;
};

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

/// A script that sets or counts anything without naming a scene relies on the default one.
RunArguments with_opening_scene(RunArguments arguments) {
  SceneArguments& scene = arguments.scene;
  if (scene.name.empty() && scene.settings.empty() && scene.tracks.empty() && !scene.seed &&
      !arguments.particles && !arguments.steps)
    scene.name = opening_preset;
  return arguments;
}

}  // namespace

int run_headless(const RunArguments& arguments) {
  if (!arguments.steps && !arguments.replay)
    throw InputError("--steps is required; see `motes --help`");
  if (arguments.osc || arguments.microphone)
    warn({"--osc and --microphone work only with a window, so this run hears neither"});
  RunPlan plan(arguments);
  std::optional<OffscreenGl> opengl;
  const auto need_opengl = [&] {
    if (!opengl) opengl.emplace();
  };
  Gpu gpu(need_opengl);
  plan.engine.gpu = &gpu;

  History history(plan.document, plan.engine, no_checkpoints);
  const std::shared_ptr<const Sound> sound = let_history_hear(history, plan);
  Simulation& simulation = history.simulation();
  const std::uint64_t first = history.world().step;
  const std::uint64_t last = plan.steps ? first + *plan.steps : history.outline().end;
  const Size size = plan.size.value_or(default_picture_size(history.world().params, default_size));
  if (plan.png || plan.video) need_opengl();
  std::optional<OffscreenRenderer> picture_renderer;
  if (plan.png)
    picture_renderer.emplace(
        OffscreenRenderer::Options{.size = size, .transparent = plan.transparent});
  std::optional<VideoRenderer> video_renderer;
  if (auto video = video_of(plan, size)) {
    about("--loop", [&] { check_loop(*video, last - first); });
    video->sound = sound;
    video_renderer.emplace(*video, first, Interruption::requested_again);
  }

  // An encoder may never answer, and giving it up must not cost the other outputs.
  const Interruption interruption(video_renderer ? Interruption::Second::is_noted
                                                 : Interruption::Second::ends_process);
  Outputs outputs(plan);
  outputs.record(simulation);
  outputs.attempt([&] {
    Progress progress(last - first);
    RunWarnings warnings;
    while (history.world().step < last && step_unless_interrupted(history)) {
      warnings.after_step(history);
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
  const RunPlan plan(with_opening_scene(arguments));
  if (arguments.slow_motion || arguments.motion_blur) {
    throw InputError(
        "the window records live, so --slow-motion and --motion-blur need `motes run`; in the "
        "window they are under Export");
  }
  const LiveOptions live = live_options_from(arguments, plan);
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
                      .live = live,
                      .record = [&](History& history) { outputs.record(history.simulation()); },
                      .finish = finish});
  return 0;
}

int run_as_show(const RunArguments& arguments) {
  refuse_what_show_ignores(arguments);
  RunArguments without_scene = arguments;
  without_scene.scene = {};
  const RunPlan plan(without_scene);
  ShowOptions options{.scenes = arguments.show.value(),
                      .engine = plan.engine,
                      .gpu = arguments.engine.gpu,
                      .size = plan.size,
                      .steps = plan.steps,
                      .live = live_options_from(arguments, plan),
                      .report = [](const std::string& problem) { warn({problem}); }};
  options.scenes.insert(options.scenes.begin(), arguments.scene.name);
  std::erase(options.scenes, "");
  if (arguments.show_seconds)
    options.seconds_per_scene = number_from("--show-seconds", *arguments.show_seconds, {3, 3600});
  const SdlVideo video(SdlVideo::Mode::display);
  treat_hangup_as_termination();
  const ShowTally tally = run_show(video, options);
  print(compact_json(Value::Record{{"scenes", static_cast<double>(tally.scenes)},
                                   {"restarts", static_cast<double>(tally.restarts)},
                                   {"failures", static_cast<double>(tally.failures)},
                                   {"steps", static_cast<double>(tally.steps)}}) +
        "\n");
  return 0;
}

}  // namespace motes

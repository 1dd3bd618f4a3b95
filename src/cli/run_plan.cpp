#include "cli/run_plan.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "cli/output_checks.hpp"
#include "core/key_path.hpp"
#include "core/memory.hpp"
#include "core/param_math.hpp"
#include "core/text.hpp"
#include "io/particle_csv.hpp"
#include "io/scenes.hpp"
#include "live/sound_analysis.hpp"
#include "play/documents.hpp"
#include "tracks/camera_path.hpp"

namespace motes {
namespace {

Size size_from(const std::string& text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string::npos)
    throw InputError("--size is " + in_quotes(text) + ", but must be like 1280x720");
  const auto side = [](const char* name, const std::string& digits) {
    return static_cast<int>(whole_from(name, digits, 1, max_picture_side));
  };
  return {side("--size's width", text.substr(0, cross)),
          side("--size's height", text.substr(cross + 1))};
}

/// A copy of the document in which `edit` has been applied to each recorded command.
template <class Edit>
Document with_commands(Document document, const Edit& edit) {
  if (!document.recording) return document;
  const auto recording = std::make_shared<Recording>(*document.recording);
  for (StampedCommand& each : recording->commands) edit(each);
  document.recording = recording;
  return document;
}

/// The events of the past stay, since the recording needs them to lead to the snapshot's moment.
Document without_coming_events(Document snapshot) {
  const std::uint64_t present = snapshot.moment->world.step;
  const auto drop_from = [&](Scene& scene) {
    std::erase_if(scene.events, [&](const Event& event) { return event.step >= present; });
  };
  const auto cleared = [&](const Moment& moment) {
    const auto scene = std::make_shared<Scene>(*moment.scene);
    drop_from(*scene);
    return std::make_shared<Moment>(Moment{scene, moment.world});
  };
  drop_from(snapshot.scene);
  snapshot.moment = cleared(*snapshot.moment);
  if (!snapshot.recording) return snapshot;
  Recording past{snapshot.recording->commands, present};
  std::erase_if(past.commands, [&](const StampedCommand& each) { return each.step > present; });
  Command& opening = past.commands.front().command;
  if (auto* open = std::get_if<Open>(&opening)) drop_from(open->scene);
  if (auto* resume = std::get_if<Resume>(&opening)) resume->moment = cleared(*resume->moment);
  snapshot.recording = std::make_shared<Recording>(std::move(past));
  return snapshot;
}

/// A snapshot takes settings and another neighbor search as edits at its moment, so that its
/// recording still leads there.
Document edited_in_place(const Document& snapshot, const RunArguments& arguments) {
  const std::vector<Change> changes = settings_from(arguments.scene, snapshot.scene);
  const Neighbors neighbors = engine_from(arguments.engine).neighbors;
  const bool switches = arguments.engine.neighbors && neighbors != snapshot.neighbors;
  const bool edits_tracks = arguments.scene.no_tracks || !arguments.scene.tracks.empty();
  if (changes.empty() && !switches && !edits_tracks) return snapshot;
  History history(snapshot, {.backend = Backend::cpu});
  if (switches) history.use_engine(Backend::cpu, neighbors);
  if (!changes.empty()) about("--set", [&] { history.apply(SetParams{changes}); });
  history.edit_tracks({track_edits_from(arguments.scene, history.scene()), true}, "");
  history.catch_up();
  if (history.world().step < snapshot.moment->world.step)
    warn({"--set changes how the scene starts, so it starts again from step 0"});
  return whole_document(history);
}

/// The whole take under the look that `--set` asks for.
Document replay_of(Document take, const RunArguments& arguments) {
  const SceneArguments& scene = arguments.scene;
  if (!take.recording)
    throw InputError("--replay: " + in_quotes(scene.name) + " is no snapshot with a recording");
  if (scene.seed || arguments.particles || scene.no_events) {
    throw InputError(
        "--replay plays what was recorded, and so takes no --seed, --particles or --no-events");
  }
  const std::vector<Change> changes = settings_from(scene, take.scene);
  const SplitEdit edit = about("--set", [&] {
    return split_edit(*take.scene.model, take.scene.settled_params(), changes, take.scene.seed);
  });
  if (!edit.physics.empty()) {
    throw InputError(
        "--replay plays what was recorded, so --set can change its look (view.KEY), "
        "but not " +
        edit.physics.front().key);
  }
  take.look = take.look.with(edit.look);
  take.look.apply_to(take.scene.params);
  Automation automation = take.opening_automation();
  const Params settled = take.scene.settled_params();
  const TimedTracks recorded = automation.tracks;
  automation.tracks = edited_tracks(recorded, {track_edits_from(scene, take.scene)}, settled, 0);
  if (first_difference(recorded, automation.tracks, settled, 0, 0)) {
    throw InputError(
        "--replay plays what was recorded, so --track and --no-tracks can change only its look");
  }
  take.scene.tracks = current_tracks(automation.tracks);
  take.automation = std::move(automation);
  if (!arguments.engine.neighbors) return take;
  const Neighbors neighbors = engine_from(arguments.engine).neighbors;
  take.neighbors = neighbors;
  return with_commands(take, [&](StampedCommand& each) { each.engine.neighbors = neighbors; });
}

Document start_from(const RunArguments& arguments) {
  Document document = document_from(arguments.scene.name);
  const auto sets_camera = [](const std::string& setting) {
    return is_camera_key(trimmed(std::string_view(setting).substr(0, setting.find('='))));
  };
  if (document.automation &&
      (arguments.fixed_camera || std::ranges::any_of(arguments.scene.settings, sets_camera)))
    document.automation->signals.camera = {};
  if (arguments.replay) return replay_of(std::move(document), arguments);
  if (document.moment && !arguments.scene.seed && !arguments.particles) {
    if (arguments.scene.no_events) document = without_coming_events(std::move(document));
    return edited_in_place(document, arguments);
  }
  if (document.moment)
    warn({"with --seed or --particles, the snapshot's scene starts again from step 0"});
  Document start = scene_from(document.scene, arguments.scene);
  if (arguments.particles) warn(start_from_csv(start.scene, *arguments.particles));
  start.notes = document.notes;
  start.file = document.file;
  return start;
}

void warn_of_overridden_settings(const Document& document, SceneArguments arguments,
                                 std::optional<std::uint64_t> steps) {
  arguments.shape.reset();  // A large picture is not decoded a second time.
  const std::uint64_t first = document.moment ? document.moment->world.step : 0;
  for (const Change& setting : settings_from(arguments, document.scene)) {
    // The look lies over the events.
    const auto covers_it = [&](const Change& each) { return lies_within(setting.key, each.key); };
    if (std::ranges::any_of(document.look.overrides(), covers_it) &&
        find_track(document.scene.tracks, setting.key) == nullptr)
      continue;
    warn_of_overriding_event(document.scene, "--set", setting.key, first,
                             first + steps.value_or(max_seed));
  }
}

/// A name that leads nowhere is a slip of the hand. What is wrong within the file is found later,
/// and only costs the sound.
Path sound_file_from(const RunArguments& arguments) {
  Path path = arguments.audio.value();
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored))
    throw InputError("--audio: " + path.string() + ": there is no such file");
  for (const auto* output : {&arguments.csv, &arguments.metrics, &arguments.trajectory,
                             &arguments.png, &arguments.video, &arguments.save}) {
    if (*output && std::filesystem::equivalent(path, **output, ignored))
      throw InputError(**output + ": would overwrite the sound; give the output another name");
  }
  return path;
}

void add_finishing(VideoPlan& video, const RunArguments& arguments) {
  if (arguments.loop) video.loop = whole_from("--loop", *arguments.loop, 0, 100'000);
  if (arguments.slow_motion)
    video.slow = whole_from("--slow-motion", *arguments.slow_motion, 1, max_slow_motion);
  video.motion_blur = arguments.motion_blur;
  if (arguments.audio && !holds_sound(video.path))
    warn({video.path.string() + ": this format has no sound; for that, use .mp4 or .webm"});
}

}  // namespace

RunPlan::RunPlan(const RunArguments& arguments)
    : document(start_from(arguments)),
      engine(engine_from(arguments.engine)),
      transparent(arguments.transparent),
      with_snapshot(!arguments.no_snapshot) {
  if (arguments.replay) recorded_end = std::exchange(document.moment, nullptr);
  if (arguments.steps) steps = whole_from("--steps", *arguments.steps, 0);
  warn_of_overridden_settings(document, arguments.scene, steps);
  if (arguments.every) every = whole_from("--every", *arguments.every, 1);
  if (arguments.size) size = size_from(*arguments.size);
  if (arguments.ui_scale)
    ui_scale = static_cast<float>(number_from("--ui-scale", *arguments.ui_scale, {0.5, 4}));
  output_dir = arguments.output_dir;
  if (arguments.audio) audio = sound_file_from(arguments);
  if (arguments.sensitivity)
    sensitivity = number_from("--sensitivity", *arguments.sensitivity, sensitivity_limits);

  using Content = OutputChecks::Content;
  OutputChecks outputs(arguments.scene.name, arguments.particles);
  csv = outputs.checked(Content::particles, arguments.csv);
  metrics = outputs.checked(Content::measures, arguments.metrics);
  trajectory = outputs.checked(Content::trajectory, arguments.trajectory);
  distributions = DistributionPlan(arguments.distributions, outputs);
  if (const std::uint64_t first = document.moment ? document.moment->world.step : 0; steps)
    distributions.check_steps(first, first + *steps, every);
  png = outputs.checked(Content::picture, arguments.png);
  save = outputs.checked(Content::scene, arguments.save);
  if (save) check_scene_ending(*save, *document.scene.model);
  if (save && ending_of(*save) == snapshot_ending) {
    about(save->string(),
          [&] { check_memory_for_saving(*document.scene.model, count_in(document.scene.params)); });
  }

  const int fps = arguments.fps ? static_cast<int>(whole_from("--fps", *arguments.fps, 1, 1000))
                                : document.scene.model->info().steps_per_second;
  if (const auto path = outputs.checked(Content::video, arguments.video)) {
    check_video_ending(*path);
    if (arguments.fps && fps > max_gif_fps && ending_of(*path) == ".gif")
      warn(
          {"a GIF shows at most 50 frames per second, so it keeps every frame and plays more "
           "slowly"});
    video = {*path, size.value_or(Size{}), fps, every};
    video->steps_per_second = document.scene.model->info().steps_per_second;
    add_finishing(*video, arguments);
    if (steps) about("--loop", [&] { check_loop(*video, *steps); });
  } else if (arguments.loop || arguments.slow_motion || arguments.motion_blur) {
    throw InputError("--loop, --slow-motion and --motion-blur are for a video; add --video");
  }
}

}  // namespace motes

#include "cli/run_plan.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "cli/output_checks.hpp"
#include "core/text.hpp"
#include "io/particle_csv.hpp"
#include "io/scenes.hpp"
#include "play/history.hpp"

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

/// Changes the method of a document's moment and of each of its commands.
template <class Edit>
Document with_methods(Document document, const Edit& edit) {
  edit(document.method);
  if (!document.recording) return document;
  auto recording = std::make_shared<Recording>(*document.recording);
  for (StampedCommand& each : recording->commands) edit(each.method);
  document.recording = recording;
  return document;
}

/// A snapshot takes settings and another neighbor search as edits at its moment, so that its
/// recording still leads there.
Document edited_in_place(const Document& snapshot, const RunArguments& arguments) {
  const std::vector<Change> changes = settings_from(arguments.scene, snapshot.scene.params);
  const Neighbors neighbors = engine_from(arguments.engine).neighbors;
  const bool switches = arguments.engine.neighbors && neighbors != snapshot.method.neighbors;
  if (changes.empty() && !switches) return snapshot;
  History history(snapshot, {.backend = Backend::cpu});
  if (switches) history.use_engine(Backend::cpu, neighbors);
  if (!changes.empty()) about("--set", [&] { history.apply(SetParams{changes}); });
  if (history.world().step < snapshot.moment->world.step)
    warn({"--set changes how the scene starts, so it starts again from step 0"});
  return with_methods(history.document(), [](Method& method) { method.backend.reset(); });
}

Document start_from(const RunArguments& arguments) {
  Document document = document_from(arguments.scene.name);
  const bool starts_anew = arguments.scene.seed || arguments.particles;
  if (arguments.replay) {
    if (!document.recording)
      throw InputError("--replay: " + in_quotes(arguments.scene.name) +
                       " is no snapshot with a recording");
    if (starts_anew || !arguments.scene.settings.empty())
      throw InputError(
          "--replay plays what was recorded, and so takes no --set, --seed or --particles");
    return document;
  }
  if (document.moment && !starts_anew) return edited_in_place(document, arguments);
  if (document.moment)
    warn({"with --seed or --particles, the snapshot's scene starts again from step 0"});
  Document start = scene_from(document.scene, arguments.scene);
  if (arguments.particles) warn(start_from_csv(start.scene, *arguments.particles));
  start.notes = document.notes;
  return start;
}

}  // namespace

RunPlan::RunPlan(const RunArguments& arguments)
    : document(start_from(arguments)),
      engine(engine_from(arguments.engine)),
      transparent(arguments.transparent),
      with_snapshot(!arguments.no_snapshot) {
  if (arguments.replay && arguments.engine.neighbors)
    document = with_methods(document, [&](Method& method) { method.neighbors = engine.neighbors; });
  if (arguments.replay) {
    recorded_end = std::exchange(document.moment, nullptr);
    if (std::holds_alternative<Open>(document.opening())) document.made_on_gpu = false;
  }
  if (arguments.steps) steps = whole_from("--steps", *arguments.steps, 0);
  if (arguments.every) every = whole_from("--every", *arguments.every, 1);
  if (arguments.size) size = size_from(*arguments.size);
  if (arguments.ui_scale)
    ui_scale = static_cast<float>(number_from("--ui-scale", *arguments.ui_scale, {0.5, 4}));
  output_dir = arguments.output_dir;

  using Content = OutputChecks::Content;
  OutputChecks outputs(arguments.scene.name, arguments.particles);
  csv = outputs.checked(Content::particles, arguments.csv);
  metrics = outputs.checked(Content::measures, arguments.metrics);
  trajectory = outputs.checked(Content::trajectory, arguments.trajectory);
  png = outputs.checked(Content::picture, arguments.png);
  save = outputs.checked(Content::scene, arguments.save);
  if (save) check_scene_ending(*save, *document.scene.model);

  const int fps = arguments.fps ? static_cast<int>(whole_from("--fps", *arguments.fps, 1, 1000))
                                : document.scene.model->info().steps_per_second;
  if (const auto path = outputs.checked(Content::video, arguments.video)) {
    check_video_ending(*path);
    if (arguments.fps && fps > most_gif_fps && ending_of(*path) == ".gif")
      warn(
          {"a GIF shows at most 50 frames a second, so it keeps every frame and plays more "
           "slowly"});
    video = {*path, size.value_or(Size{}), fps, every};
  }
}

}  // namespace motes

#include "cli/arguments.hpp"

#include <fmt/core.h>

#include "cli/console.hpp"
#include "core/edit.hpp"
#include "core/events.hpp"
#include "core/key_path.hpp"
#include "core/text.hpp"
#include "io/fields.hpp"
#include "io/look_files.hpp"
#include "io/picture.hpp"
#include "io/picture_shape.hpp"
#include "io/preset.hpp"
#include "io/scenes.hpp"
#include "io/track_fields.hpp"
#include "tracks/compiled_track.hpp"
#include "tracks/track_edits.hpp"

namespace motes {
namespace {

/// What a picture becomes depends on the other settings, such as the number of species.
std::vector<Change> shape_changes(const Path& file, const Scene& scene,
                                  std::vector<Change> settings) {
  // A path may lead into something that only the picture brings.
  std::erase_if(settings, [](const Change& setting) { return is_path(setting.key); });
  const Scene set = about("--set", [&] { return edited(scene, settings); });
  const bool has_scale = std::ranges::count(settings, "plan_scale", &Change::key) > 0;
  return about("--shape", [&] {
    const Image picture = read_picture_file(file);
    return about(file.string(), [&] { return changes_for_picture(picture, set, has_scale); });
  });
}

}  // namespace

double number_from(const std::string& option, const std::string& text, Range limits, Kind kind) {
  const auto number = parse_number(text);
  return Param{.key = option, .kind = kind, .limits = limits}
      .validated(number ? Value(*number) : Value(text))
      .number();
}

std::uint64_t whole_from(const std::string& option, const std::string& text, std::uint64_t least,
                         std::uint64_t most) {
  const Range limits{static_cast<double>(least), static_cast<double>(most)};
  return static_cast<std::uint64_t>(number_from(option, text, limits, Kind::integer));
}

EngineOptions engine_from(const EngineArguments& arguments) {
  EngineOptions engine;
  if (arguments.backend)
    engine.backend =
        static_cast<Backend>(choice_among("--backend", *arguments.backend, backend_names));
  if (arguments.neighbors)
    engine.neighbors =
        static_cast<Neighbors>(choice_among("--neighbors", *arguments.neighbors, neighbors_names));
  if (arguments.threads)
    engine.threads = static_cast<int>(whole_from("--threads", *arguments.threads, 1, 1024));
  if (arguments.simd) engine.simd = *arguments.simd;
  return engine;
}

Document document_from(const std::string& name) {
  Document document = open_document(name.empty() ? default_scene : name);
  for (const std::string& note : document.notes)
    complain(std::string("note: ").append(name).append(": ").append(note));
  return document;
}

std::vector<Change> settings_from(const SceneArguments& arguments, const Scene& scene) {
  std::vector<Change> changes;
  if (arguments.look) {
    const Sprites sprites = scene.model->draw(scene.start()).sprites;
    changes =
        about("--look", [&] { return changes_for_look(*arguments.look, scene.params, sprites); });
  }
  const auto first_setting = std::ssize(changes);
  // A setting that selects another variant of the model brings keys for those after it.
  EditedParams selected{scene.model, scene.params, {}};
  for (const std::string& setting : arguments.settings) {
    about("--set", [&] {
      changes.push_back(parse_setting(setting, selected.params));
      selected = select_model(*selected.model, selected.params, {&changes.back(), 1});
    });
  }
  if (arguments.shape) {
    const std::vector<Change> shape = shape_changes(*arguments.shape, scene, changes);
    changes.insert(changes.begin() + first_setting, shape.begin(), shape.end());
  }
  return changes;
}

std::vector<Track> track_edits_from(const SceneArguments& arguments, const Scene& scene) {
  std::vector<Track> edits;
  if (arguments.no_tracks) {
    for (const Track& track : scene.tracks) edits.push_back({.key = track.key});
  }
  for (const std::string& text : arguments.tracks) {
    about("--track", [&] {
      edits.push_back(
          checked_track(parse_track(text), *scene.model, scene.settled_params()).track());
    });
  }
  return edits;
}

Scene scene_from(Scene scene, const SceneArguments& arguments) {
  if (arguments.seed) scene.seed = whole_from("--seed", *arguments.seed, 0);
  if (arguments.no_events) scene.events.clear();
  const std::vector<Change> changes = settings_from(arguments, scene);
  scene = about("--set", [&] { return edited(scene, changes); });
  scene.tracks = current_tracks(edited_tracks(
      Automation::of(scene).tracks, {track_edits_from(arguments, scene)}, scene.params, 0));
  return scene;
}

void warn_of_overriding_event(const Scene& scene, const std::string& option, const std::string& key,
                              std::uint64_t first, std::uint64_t last) {
  for (const Track& track : scene.tracks) {
    if (track.keys.empty() || !lies_within(key, track.key)) continue;
    return warn({fmt::format(
        "a track's keys set {}, which overrides {}; --no-tracks drops the scene's tracks",
        track.key, option)});
  }
  for (const Event& event : events_between(scene, first, last)) {
    for (const Change& change : event.changes) {
      if (!lies_within(key, change.key) && !lies_within(change.key, key)) continue;
      return warn({fmt::format(
          "an event sets {} at step {}, which overrides {} from then on; --no-events drops the "
          "scene's events",
          change.key, event.step, option)});
    }
  }
}

}  // namespace motes

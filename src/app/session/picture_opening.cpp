#include "app/session/picture_opening.hpp"

#include "core/edit.hpp"
#include "io/picture.hpp"
#include "io/picture_shape.hpp"
#include "io/scenes.hpp"
#include "io/screenshot.hpp"

namespace motes {
namespace {

/// It takes the picture if the present scene cannot.
constexpr const char* scene_for_pictures = "life/beads";

struct PictureOutcome {
  std::optional<std::string> failure{};
  bool is_floor_plan = false;
  bool is_start = false;  ///< The flock instead flies into the shape.
};

void announce_picture(Session& session, const std::string& name, const PictureOutcome& outcome) {
  Notices& notices = session.notices();
  if (outcome.failure) {
    notices.add(Notices::Tone::problem, "Could not use " + name, *outcome.failure);
  } else if (outcome.is_floor_plan) {
    notices.add(Notices::Tone::note, name + " is now the floor plan",
                "A picture does not say how large its building is. Correct the plan's scale until "
                "the size in the legend is right.");
  } else if (outcome.is_start) {
    // Many scenes would lose the shape before the user has seen it.
    session.player().set_playing(false);
    notices.add(Notices::Tone::done, "The particles start in the shape of " + name,
                "Press Space to let them go, or Ctrl+Z for the scene as it was.");
  } else {
    notices.add(Notices::Tone::done, "The particles will form " + name);
  }
}

/// Opens `other` with the picture, or else edits the present scene.
void give_picture(Session& session, const Path& path, const std::optional<Scene>& other) {
  session.ask<PictureOutcome>(
      [path, other](History& history) -> PictureOutcome {
        try {
          const Scene scene = other.value_or(history.scene());
          const std::vector<Change> changes = changes_for_picture(read_picture_file(path), scene);
          if (other) {
            history.open(edited(scene, changes));
          } else {
            history.apply(SetParams{changes});
          }
          if (!takes_picture(scene.params)) return {.is_floor_plan = true};
          return {.is_start = scene.params.declaration("shape").restarts};
        } catch (const InputError& error) {
          return {.failure = error.what()};
        }
      },
      [&session, path](const PictureOutcome& outcome) {
        announce_picture(session, path.filename().string(), outcome);
      },
      Player::Urgency::ends_seeking);
}

}  // namespace

std::vector<std::string> picture_endings() { return {".png", ".jpg", ".jpeg"}; }

void use_picture(Session& session, const Path& path) {
  if (takes_picture(session.scene())) return give_picture(session, path, std::nullopt);
  session.notices().offer(
      "This scene cannot take the shape of a picture",
      "Attraction-repulsion, particle life, the flock, the crowd and rules can.",
      "Use particle life",
      [&session, path] { give_picture(session, path, open_scene(scene_for_pictures)); },
      Notices::Tone::note);
}

void open_picture(Session& session, const Path& path) {
  session.ask<bool>(
      [path](History&) { return carries_scene(path); },
      [&session, path](bool has_scene) {
        if (!has_scene) return use_picture(session, path);
        Scene before =
            takes_picture(session.scene()) ? session.scene() : open_scene(scene_for_pictures);
        session.open_file(path);
        session.notices().offer(
            path.filename().string() + " carries a scene",
            "You can also have particles start in the shape of the picture.", "Use its shape",
            [&session, path, before = std::move(before)] { give_picture(session, path, before); });
      },
      Player::Urgency::ends_seeking);
}

}  // namespace motes

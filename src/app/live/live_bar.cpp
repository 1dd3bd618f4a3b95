#include "app/live/live_bar.hpp"

#include <fmt/core.h>

#include "app/live/path_slider.hpp"
#include "app/session/wording.hpp"
#include "app/ui/icons.hpp"
#include "core/text.hpp"
#include "tracks/camera_path.hpp"
#include "tracks/keyframes.hpp"
#include "tracks/morph.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr double camera_smoothing_seconds = 0.35;
constexpr float meter_width = 44;

std::string with_icon(const char* glyph, const std::string& words) {
  return glyph + ("  " + words);
}

/// Another rule, or another number of dimensions, has nothing in common to glide through.
bool can_morph_to(const Scene& target, const Scene& present) {
  const auto is_same = [&](const Param& param) {
    return !param.selects_model ||
           (target.params.has(param.key) && target.params[param.key] == present.params[param.key]);
  };
  return target.model->info().name == present.model->info().name &&
         std::ranges::all_of(present.params.table(), is_same);
}

std::vector<Track> without_camera_tracks(const Scene& scene) {
  std::vector<Track> removals;
  for (const Track& track : scene.tracks) {
    if (is_camera_key(track.key)) removals.push_back({.key = track.key});
  }
  return removals;
}

}  // namespace

void key_camera(Session& session, Viewport& viewport) {
  std::vector<Change> values = viewport.camera().as_params();
  const Track* turning = find_track(session.scene().tracks, "view.yaw");
  for (Change& change : values) {
    if (change.key != "view.yaw" || turning == nullptr || turning->keys.empty()) continue;
    // The short way around from the keys that are there.
    const Param& yaw = session.params().declaration(change.key);
    const double near = keyed_value(*turning, yaw, session.frame().step).number();
    const double turned = near + std::remainder(change.value.number() - near, 360);
    if (turned >= yaw.limits.min && turned <= yaw.limits.max) change.value = turned;
  }
  session.set_keyframes(std::move(values), [&viewport] { viewport.use_camera_of_take(); });
}

std::optional<Action> LiveBar::draw(Viewport& viewport, const Catalog& catalog, Rect place) {
  begin_bar("live bar", place, {px(10), px(6)}, ImGuiWindowFlags_NoScrollbar);
  canvas().AddLine(place.min, {place.max.x, place.min.y}, color::line);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), (px(28) - ImGui::GetFontSize()) / 2});
  const float menu_width = std::clamp(place.size().x / 7, px(60), px(150));
  std::optional<Action> action;
  if (draw_sound_menu(menu_width)) action = Action::open_sound;
  if (place.size().x > px(900)) draw_meters();
  ImGui::SameLine(0, px(18));
  draw_camera_menu(viewport, menu_width - px(30));
  ImGui::SameLine(0, px(2));
  if (icon_button("◇", false, 28, place.size().x > px(700) ? "Key the camera" : ""))
    key_camera(session_, viewport);
  tooltip(info_of(Action::key_camera).title,
          "Go to a step, frame the picture, and press this. The camera glides from key to key.",
          info_of(Action::key_camera).keys);
  ImGui::SameLine(0, px(18));
  draw_morph_menu(catalog, menu_width - px(20));
  ImGui::SameLine(0, px(18));
  draw_midi();
  ImGui::PopStyleVar();
  ImGui::End();
  return action;
}

/// Returns whether a file is to be chosen.
bool LiveBar::draw_sound_menu(float width) {
  std::string shown = sound_.listens() ? "Microphone" : sound_.file_name();
  if (shown.empty() || sound_.is_loading()) shown = sound_.is_loading() ? "Reading…" : "Sound";
  if (!begin_dropdown("sound", with_icon(sound_.listens() ? icon::microphone : icon::music, shown),
                      width, px(340))) {
    tooltip("What the tracks hear", "You can also drop a sound file on the window.");
    return false;
  }
  if (ImGui::IsWindowAppearing()) {
    try {
      inputs_ = AudioDevice::input_names();
    } catch (const std::runtime_error&) {
      inputs_.clear();  // Choosing the microphone then says what is wrong.
    }
  }
  const bool chooses_file = menu_row("Open a sound file…");
  if (menu_row("Listen to the microphone", sound_.listens())) sound_.listen(session_, "");
  for (std::size_t i = 0; inputs_.size() > 1 && i < inputs_.size(); ++i) {
    if (menu_row("    " + inputs_[i])) sound_.listen(session_, inputs_[i]);
  }
  if (menu_row("No sound", !sound_.listens() && !sound_.sound())) sound_.turn_off(session_);
  ImGui::Spacing();
  ImGui::Separator();
  draw_sensitivity();
  ImGui::EndPopup();
  return chooses_file;
}

void LiveBar::draw_sensitivity() {
  const Param& param = settings_.params().declaration("sensitivity");
  ImGui::SetCursorPosX(px(14));
  if (const auto value =
          editor_.edit(param, new_sensitivity_.value_or(sound_.sensitivity()), param.initial)) {
    session_.attempt_edit({param}, [&] {
      settings_.set(param.key, *value);
      new_sensitivity_ = value->number();
    });
  }
  // A file has to be heard anew, and perhaps the take run again.
  if (new_sensitivity_ && (!sound_.sound() || !ImGui::IsAnyItemActive()))
    sound_.set_sensitivity(session_, *std::exchange(new_sensitivity_, std::nullopt));
}

void LiveBar::draw_meters() {
  const SoundLevels levels = sound_.live_levels().value_or(
      session_.status().automation->signals.sound.at(session_.frame().step));
  const ScopedFont small(Font::small);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    ImGui::SameLine(0, px(i == 0 ? 10 : 5));
    ImGui::Dummy({px(meter_width), px(28)});
    const Rect box = last_item();
    const ImVec2 corner(box.min.x, box.max.y - px(9));
    const float share = static_cast<float>(levels.at(i)) / full_sound_level;
    canvas().AddText(box.min + ImVec2(0, px(2)), color::dim, sound_level_names.at(i));
    canvas().AddRectFilled(corner, corner + ImVec2(px(meter_width), px(5)), color::field, px(2));
    if (share > 0) {
      canvas().AddRectFilled(corner, corner + ImVec2(share * px(meter_width), px(5)), color::stroke,
                             px(2));
    }
  }
}

void LiveBar::draw_camera_menu(Viewport& viewport, float width) {
  const char* title = viewport.replaces_recorded_camera ? "Recording" : "Camera";
  if (!begin_dropdown("camera", with_icon(icon::record, title), width, px(290)))
    return tooltip("The camera of the take", "Your pans, zooms, orbits and Follow are recorded.");
  const bool has_moves = !session_.status().automation->signals.camera.empty();
  const std::vector<Track> removals = without_camera_tracks(session_.scene());
  const auto row = [](const char* words, bool is_enabled, bool selected = false) {
    return menu_row(words, selected, "", is_enabled ? color::text : color::faint) && is_enabled;
  };
  if (row("Look through the take's camera", has_moves || !removals.empty()))
    viewport.use_camera_of_take();
  if (row("Smooth the recorded moves", has_moves)) {
    session_.player().post([](History& history) {
      const double steps =
          camera_smoothing_seconds * history.scene().model->info().steps_per_second;
      history.set_camera_path(smoothed(history.simulation().automation().signals.camera, steps),
                              "Smooth the camera");
    });
    viewport.use_camera_of_take();
  }
  if (row("Record the moves again from here", !session_.is_at_end(),
          viewport.replaces_recorded_camera)) {
    viewport.replaces_recorded_camera = true;
    session_.player().post([](History& history) {
      history.set_camera_path(history.simulation().automation().signals.camera,
                              "Record the camera");
    });
    session_.player().set_playing(true);
  }
  if (row("Clear the recorded moves", has_moves)) {
    viewport.forget_moves();
    session_.player().post(
        [](History& history) { history.set_camera_path({}, "Clear the camera"); });
  }
  if (row("Remove the camera's keys", !removals.empty()))
    session_.edit_tracks({removals}, "Remove the camera's keys");
  ImGui::EndPopup();
}

void LiveBar::draw_morph_menu(const Catalog& catalog, float width) {
  if (!begin_dropdown("morph", with_icon(icon::wand, "Morph to"), width, px(340)))
    return tooltip("Glide to another preset",
                   "It sets keys on all that differs, from this step on.");
  const Param duration{.key = "seconds",
                       .label = "Seconds",
                       .initial = 8,
                       .limits = {0.1, 3600},
                       .slider = {1, 60},
                       .logarithmic = true,
                       .help = "How long the glide takes."};
  ImGui::SetCursorPosX(px(14));
  if (const auto value = editor_.edit(duration, morph_seconds_, duration.initial))
    session_.attempt_edit({duration},
                          [&] { morph_seconds_ = duration.validated(*value).number(); });
  ImGui::Separator();
  for (const Catalog::Item& item : catalog.items()) {
    if (!can_morph_to(item.scene, session_.scene())) continue;
    // A save often has the name of the preset that it began as.
    const std::string note = item.path.empty() ? item.detail : "your save";
    if (menu_row(title_of(item.scene), false, note)) morph(item.scene);
    tooltip(title_of(item.scene), item.scene.description);
  }
  ImGui::EndPopup();
}

void LiveBar::morph(const Scene& target) {
  session_.ask<std::vector<std::string>>(
      [target, seconds = morph_seconds_](History& history) {
        const auto steps =
            static_cast<std::uint64_t>(seconds * target.model->info().steps_per_second);
        const Simulation& simulation = history.simulation();
        Params own = history.world().params;
        own.set(simulation.tracks().bases());
        Morph glide = morph_to(target, own, history.scene().tracks, history.world().step, steps);
        history.edit_tracks({std::move(glide.tracks)}, "Morph");
        return glide.left_out;
      },
      [this](const std::vector<std::string>& left_out) {
        session_.player().set_playing(true);
        if (!left_out.empty()) {
          session_.notices().add(Notices::Tone::event, "Some settings stay as they are",
                                 joined(left_out) + " cannot change while the scene runs.");
        }
      });
}

void LiveBar::draw_midi() {
  if (icon_button(icon::plug, remote_.is_learning(), 28, "MIDI learn"))
    remote_.set_learning(!remote_.is_learning());
  const std::vector<std::string> devices = remote_.devices();
  tooltip("Click a slider, and turn a knob",
          devices.empty() ? "" : "Connected: " + joined(devices));
  const std::vector<MidiMapping> mappings = remote_.mappings(session_.model());
  if (!mappings.empty()) {
    ImGui::SameLine(0, px(4));
    if (begin_dropdown("knobs", fmt::format("Knobs: {}", mappings.size()), px(104), px(320))) {
      for (const MidiMapping& mapping : mappings) {
        if (menu_row(fmt::format("{}: {}", mapping.controller,
                                 label_of_path(session_.params(), mapping.key)),
                     false, "Forget"))
          remote_.forget(mapping);
      }
      ImGui::EndPopup();
    }
  }
  if (!remote_.is_learning()) return;
  ImGui::SameLine(0, px(10));
  ImGui::AlignTextToFramePadding();
  const std::optional<std::string>& key = remote_.key_to_learn();
  if (devices.empty() && !remote_.positions())
    return text("No MIDI device is connected.", color::caution);
  text(key ? "Turn a knob for " + label_of_path(session_.params(), *key) + "."
           : "Click a slider. Esc ends.",
       color::accent);
}

}  // namespace motes

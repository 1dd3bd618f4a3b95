#include "app/live/track_controls.hpp"

#include <fmt/core.h>

#include "app/live/ready_formulas.hpp"
#include "app/panels/param_editor.hpp"
#include "app/ui/fields.hpp"
#include "core/key_path.hpp"
#include "tracks/keyframes.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float key_button_width = 14;
constexpr float track_menu_width = 320;
const char* const track_menu_id = "track menu";

void menu_gap() {
  ImGui::Spacing();
  ImGui::Separator();
}

}  // namespace

void draw_diamond(ImVec2 center, float radius, ImU32 tint, bool filled) {
  const std::array corners{center - ImVec2(0, radius), center + ImVec2(radius, 0),
                           center + ImVec2(0, radius), center - ImVec2(radius, 0)};
  if (filled) return canvas().AddConvexPolyFilled(corners.data(), 4, tint);
  canvas().AddPolyline(corners.data(), 4, tint, ImDrawFlags_Closed, px(5) / 4);
}

bool TrackControls::begin_row(const std::string& path) {
  const Params& params = session_.params();
  if (find_value(params, path) == nullptr || !can_be_driven(params.declaration(path))) return false;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const Rect row{corner,
                 corner + ImVec2(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight())};
  const ImVec2 margin(px(key_button_width), 0);
  ImGui::PushClipRect({ImGui::GetWindowPos().x, canvas().GetClipRectMin().y},
                      canvas().GetClipRectMax(), false);
  const bool is_pointed =
      ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(row.min - margin, row.max);
  draw_key_button(path, row, is_pointed);
  ImGui::PopClipRect();

  if (remote_.is_learning() && slider_of_path(session_, path)) {
    offer_to_learn(path, row);
  } else if (is_pointed) {
    const float x = ImGui::GetIO().MousePos.x;
    const bool on_label = x >= row.min.x && x < ImGui::GetWindowPos().x + ParamEditor::label_end();
    if (ImGui::IsMouseClicked(1) || (on_label && ImGui::IsMouseClicked(0))) open_menu(path);
  }
  ImGui::SetCursorScreenPos(corner);
  return std::ranges::any_of(session_.scene().tracks,
                             [&](const Track& track) { return lies_within(path, track.key); });
}

void TrackControls::draw_key_button(const std::string& path, Rect row, bool row_is_pointed) {
  const Track* track = find_track(session_.scene().tracks, path);
  const bool has_key = track != nullptr && keyframe_at(*track, session_.frame().step) != nullptr;
  ImGui::SetCursorScreenPos(row.min - ImVec2(px(key_button_width), 0));
  if (ImGui::InvisibleButton("key", {px(key_button_width), row.size().y})) toggle_keyframe(path);
  tooltip(has_key ? "Remove the key at this step" : "Set a key at this step",
          "Between two keys, the value glides. Once there is a key, moving the slider sets one.",
          "Click the name for waves, sound and MIDI.");
  if (track == nullptr && !row_is_pointed && !shows_all_buttons) return;
  const ImU32 idle = track != nullptr ? color::caution : color::faint;
  const ImU32 tint = ImGui::IsItemHovered() ? color::text : idle;
  if (track != nullptr && !track->formula.empty() && !has_key) {
    put_text("∼", last_item(), 0.5f, tint);
  } else {
    draw_diamond(last_item().min + ImVec2(px(key_button_width / 2), row.size().y / 2), px(9) / 2,
                 tint, has_key);
  }
}

/// It covers the row, so that the click does not move the slider.
void TrackControls::offer_to_learn(const std::string& path, Rect row) {
  ImGui::SetCursorScreenPos(row.min);
  if (ImGui::InvisibleButton("learn", row.size())) remote_.learn(path);
  const bool is_chosen = remote_.key_to_learn() == path;
  const std::vector<MidiMapping> mappings = remote_.mappings(session_.model());
  const auto mapping = std::ranges::find(mappings, path, &MidiMapping::key);
  const Rect box{row.min - ImVec2(px(2), 0), row.max};
  if (is_chosen) canvas().AddRectFilled(box.min, box.max, color::accent_wash, px(5));
  if (is_chosen || ImGui::IsItemHovered() || mapping != mappings.end())
    canvas().AddRect(box.min, box.max, is_chosen ? color::accent : color::stroke, px(5));
  tooltip(mapping != mappings.end() ? fmt::format("Controller {}", mapping->controller)
                                    : "Click, and turn a knob");
}

void TrackControls::toggle_keyframe(const std::string& path) {
  const Track* track = find_track(session_.scene().tracks, path);
  const std::uint64_t step = session_.frame().step;
  if (track != nullptr && keyframe_at(*track, step) != nullptr) {
    Track without = *track;
    std::erase_if(without.keys, [&](const Keyframe& key) { return key.step == step; });
    return session_.edit_tracks({{without}}, "Remove a key");
  }
  session_.set_keyframes({{path, session_.undriven_value(path)}});
  has_new_track_ = true;
}

void TrackControls::open_menu(const std::string& path) {
  const Track* track = find_track(session_.scene().tracks, path);
  menu_path_ = path;
  opens_menu_ = true;
  typed_ = track != nullptr ? track->formula : "";
  mistake_.clear();
}

void TrackControls::draw_menu() {
  if (std::exchange(opens_menu_, false)) ImGui::OpenPopup(track_menu_id);
  ImGui::SetNextWindowSizeConstraints({px(track_menu_width), 0},
                                      {px(track_menu_width), ImGui::GetIO().DisplaySize.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(8)});
  const bool is_open = ImGui::BeginPopup(track_menu_id, ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!is_open) return;
  const Params& params = session_.params();
  if (find_value(params, menu_path_) == nullptr || escape_pressed()) {
    ImGui::CloseCurrentPopup();
    return ImGui::EndPopup();
  }
  const Track* old = find_track(session_.scene().tracks, menu_path_);
  Track track = old != nullptr ? *old : Track{.key = menu_path_};
  {
    const ScopedFont bold(Font::bold);
    ImGui::SetCursorPosX(px(16));
    text(fitted(label_of_path(params, menu_path_), px(track_menu_width - 32)));
  }
  const bool has_key = keyframe_at(track, session_.frame().step) != nullptr;
  if (menu_row(has_key ? "Remove the key at this step" : "Set a key at this step"))
    toggle_keyframe(menu_path_);
  if (track.keys.size() > 1 && menu_row("Repeat the keys", track.loop)) {
    track.loop = !track.loop;
    session_.edit_tracks({{track}}, "Repeat the keys");
  }
  if (slider_of_path(session_, menu_path_) && menu_row("Learn a MIDI knob"))
    remote_.learn(menu_path_);
  if (old != nullptr && menu_row("Remove the track"))
    session_.edit_tracks({{{.key = menu_path_}}, session_.is_live()}, "Remove a track");
  if (old != nullptr && session_.scene().tracks.size() > 1 &&
      menu_row("Remove all tracks from here on"))
    remove_all_tracks();
  if (takes_formula(part_at(params.declaration(menu_path_), menu_path_).kind))
    draw_formula_rows(std::move(track));
  ImGui::EndPopup();
}

/// As after a morph. The past stays as it was, and so do the values that keys have arrived at.
void TrackControls::remove_all_tracks() {
  TrackEdit edit{.tracks = {}, .from_now = true};
  std::vector<Change> values;
  for (const Track& track : session_.scene().tracks) {
    edit.tracks.push_back({.key = track.key});
    const Value* value = find_value(session_.params(), track.key);
    if (value != nullptr && !track.keys.empty())
      values.push_back({track.key, session_.undriven_value(track.key)});
  }
  session_.set_bases(values);
  session_.edit_tracks(std::move(edit), "Remove all tracks");
}

void TrackControls::draw_formula_rows(Track track) {
  menu_gap();
  const Value base = session_.undriven_value(menu_path_);
  const std::optional<PathSlider> slider = slider_of_path(session_, menu_path_);
  if (slider || !base.is_number()) {
    const bool is_silent = session_.status().automation->signals.sound.empty();
    for (const ReadyFormula& formula :
         ready_formulas(slider, slider ? base.number() : 0, remote_.last_controller())) {
      if (menu_row(formula.title, formula.text == track.formula,
                   formula.hears_sound && is_silent ? "needs a sound" : ""))
        set_formula(track, formula.text);
      tooltip(formula.text);
    }
    ImGui::Spacing();
  }
  bool is_entered = false;
  {
    const ScopedFont code(Font::code);
    is_entered = text_field("##formula", typed_, ImGui::GetContentRegionAvail().x,
                            ImGuiInputTextFlags_EnterReturnsTrue);
  }
  if (typed_.empty()) put_text("Your own formula", inset(last_item(), px(10)), 0, color::dim);
  if (is_entered) set_formula(std::move(track), typed_);
  if (is_entered && mistake_.empty()) ImGui::CloseCurrentPopup();
  const ScopedFont small(Font::small);
  if (!mistake_.empty()) return paragraph(mistake_, color::caution);
  paragraph("It may use base, seconds, step, level, bass, mid, treble, beat and midi(N).");
}

void TrackControls::set_formula(Track track, const std::string& formula) {
  track.formula = formula;
  if (formula.empty()) track.colors.clear();
  try {
    if (!formula.empty())
      CompiledTrack(track, session_.params(), session_.model().info().steps_per_second);
  } catch (const InputError& error) {
    mistake_ = error.what();
    return;
  }
  mistake_.clear();
  session_.edit_tracks({{std::move(track)}, session_.is_live()}, "Formula");
  has_new_track_ = true;
}

}  // namespace motes

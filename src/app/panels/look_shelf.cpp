#include "app/panels/look_shelf.hpp"

#include <algorithm>

#include "app/session/wording.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/icons.hpp"
#include "core/text.hpp"
#include "io/look_files.hpp"
#include "io/saves.hpp"
#include "motes/palette.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr int look_columns = 4;
constexpr std::size_t dots_per_look = 5;

std::vector<Change> changes_in(const Session& session, const NamedLook& look) {
  return changes_for(look, session.params(), session.frame().drawing.sprites);
}

void draw_sample_dot(const std::string& style, ImVec2 at, Color tint) {
  if (style == "streak")
    return canvas().AddLine(at + ImVec2(px(-4), px(5)), at + ImVec2(px(4), px(-5)), packed(tint),
                            px(2));
  if (style == "soft") {
    canvas().AddCircleFilled(at, px(7), packed(tint.with_alpha(50)));
    return canvas().AddCircleFilled(at, px(3), packed(tint));
  }
  const bool is_liquid = style == "liquid";
  canvas().AddCircleFilled(at, px(is_liquid ? 8 : 5), packed(tint));
  if (is_liquid || style == "sphere")
    canvas().AddCircleFilled(at - ImVec2(px(2), px(2)), px(3) / 2, IM_COL32(255, 255, 255, 170));
}

/// Its background, with a few particles in its colors and style.
void draw_sample(const NamedLook& look, Rect place, bool selected) {
  Params values(named_look_params());
  values.set(look.settings);
  const Color background = color_of(values["view.background"]);
  canvas().AddRectFilled(place.min, place.max, packed(background), px(6));
  const Palette palette = palette_of(values[palette_key]).value_or(built_in_palettes().front());
  const std::vector<Color> colors = palette.distinct(dots_per_look);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const float across = (static_cast<float>(i) + 1) / (dots_per_look + 1);
    draw_sample_dot(values["view.style"].text(),
                    place.min + ImVec2(across * place.size().x, px(i % 2 == 0 ? 17 : 13)),
                    colors[i]);
  }
  std::string label = look.name;
  if (look.file.empty()) {
    std::ranges::replace(label, '-', ' ');
    label = choice_label({}, label);
  }
  const ScopedFont small(Font::small);
  put_text(fitted(label, place.size().x - px(6)), {place.min + ImVec2(0, px(24)), place.max}, 0.5f,
           is_pale(background) ? color::panel : color::soft);
  const ImU32 border = ImGui::IsItemHovered() ? color::text : color::hovered;
  canvas().AddRect(place.min, place.max, selected ? color::accent : border, px(6), 0,
                   px(selected ? 2 : 1));
}

void reset_look(Session& session) {
  std::vector<Change> changes;
  for (const Param& param : named_look_params()) {
    if (session.baseline().has(param.key) && session.params().has(param.key))
      changes.push_back({param.key, session.baseline()[param.key]});
  }
  session.set(changes);
}

}  // namespace

void apply_look(Session& session, const NamedLook& look) { session.set(changes_in(session, look)); }

void shuffle_look(Session& session) { apply_look(session, shuffled_look(fresh_random())); }

const std::vector<NamedLook>& LookShelf::looks() {
  if (looks_.empty()) {
    looks_ = saved_looks();
    looks_.insert(looks_.begin(), built_in_looks().begin(), built_in_looks().end());
  }
  return looks_;
}

void LookShelf::remove(Session& session, const NamedLook& look) {
  session.attempt("Could not delete the look", [&] {
    const auto restore = [this, &session, deleted = delete_save(look.file), file = look.file] {
      session.attempt("Could not restore the look", [&] { restore_save(deleted, file); });
      looks_.clear();
    };
    session.notices().offer("Deleted the look", look.name, "Undo", restore);
  });
  looks_.clear();
}

void LookShelf::draw_swatches(Session& session) {
  const float gap = px(6);
  const float width = std::floor((ImGui::GetContentRegionAvail().x + gap) / look_columns) - gap;
  const Params& params = session.params();
  std::optional<NamedLook> removed;
  int index = 0;
  for (const NamedLook& look : looks()) {
    if (index % look_columns != 0) ImGui::SameLine(0, gap);
    ImGui::PushID(index++);
    const bool pressed = ImGui::InvisibleButton("look", {std::max(1.0f, width), px(44)});
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) continue;
    const std::vector<Change> changes = changes_in(session, look);
    if (pressed) session.set(changes);
    draw_sample(look, last_item(), std::ranges::all_of(changes, [&](const Change& change) {
                  return params[change.key] == change.value;
                }));
    if (look.file.empty()) continue;
    tooltip(look.name, "Right-click to delete it.");
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) removed = look;
  }
  if (removed) remove(session, *removed);
}

void LookShelf::ask_for_name(Session& session) {
  if (!begin_menu("save look", px(280))) return;
  if (ImGui::IsWindowAppearing()) focus_next_field();
  bool accepted = text_field("##name", name_, px(188), ImGuiInputTextFlags_EnterReturnsTrue);
  if (name_.empty()) put_text("A name for this look", inset(last_item(), px(10)), 0, color::dim);
  const std::string name(trimmed(name_));
  const bool exists = std::ranges::any_of(looks(), [&](const NamedLook& look) {
    return !look.file.empty() && lowercase(look.name) == lowercase(name);
  });
  ImGui::SameLine();
  accepted |= primary_button(exists ? "Replace" : "Save", ImGui::GetContentRegionAvail().x);
  if (accepted && !name.empty()) {
    session.attempt("Could not save the look", [&] {
      save_look(look_of(name, session.params(), session.frame().drawing.sprites));
    });
    looks_.clear();
    name_.clear();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void LookShelf::draw_buttons(Session& session) {
  if (icon_button(icon::dice, false, 26, "Shuffle")) shuffle_look(session);
  tooltip("Another look, by chance", "The physics stays as it is.", "Shift+L");
  ImGui::SameLine();
  if (icon_button(icon::save, false, 26, "Save look")) ImGui::OpenPopup("save look");
  tooltip("Keep this look for other scenes");
  ask_for_name(session);
  ImGui::SameLine();
  if (icon_button(icon::reset, false, 26, "Reset")) reset_look(session);
  tooltip("Back to the look that this scene opened with");
}

void LookShelf::draw(Session& session) {
  draw_swatches(session);
  draw_buttons(session);
}

}  // namespace motes

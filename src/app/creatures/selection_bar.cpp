// The side of CreatureTools that shows what can be done to the selection.
#include "app/creatures/creature_tools.hpp"
#include "app/panels/tool_options.hpp"
#include "app/session/wording.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/icons.hpp"
#include "core/text.hpp"
#include "motes/creatures.hpp"
#include "motes/roles.hpp"
#include "motes/species.hpp"
#include "play/creature_actions.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float turns_per_click = 1.0f / 8;
/// In a narrower world, the buttons have only their icons.
constexpr float width_for_captions = 720;

bool can_have_own_colors(const Session& session) {
  return creature_host(session.model())->plan_twins(session.frame().params, {}).has_value();
}

std::optional<int> pick_species(const std::vector<Color>& colors) {
  constexpr std::size_t dots_per_row = 10;
  std::optional<int> picked;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    if (i % dots_per_row != 0) ImGui::SameLine(0, 0);
    ImGui::PushID(static_cast<int>(i));
    if (ImGui::InvisibleButton("species", {px(27), px(28)})) picked = static_cast<int>(i);
    ImGui::PopID();
    const ImVec2 middle = last_item().min + ImVec2(px(15), px(14));
    canvas().AddCircleFilled(middle, px(8), packed(colors[i]));
    if (ImGui::IsItemHovered()) canvas().AddCircle(middle, px(11), color::text, 0, px(3) / 2);
  }
  return picked;
}

}  // namespace

void CreatureTools::draw_recolor_menu() {
  if (!begin_menu("recolor", px(296))) return;
  if (can_have_own_colors(session_)) {
    if (menu_row("New colors, same behavior")) {
      session_.player().post([ids = selection_.ids(), gesture = session_.gesture()](
                                 History& history) { give_own_colors(history, ids, gesture); });
    }
    tooltip("New colors, same behavior",
            "Each of its species is doubled, so you can tell this creature from its kin.");
    ImGui::Spacing();
  }
  {
    const ScopedFont small(Font::small);
    ImGui::SetCursorPos(ImGui::GetCursorPos() + ImVec2(px(8), px(4)));
    text("Turn all into one species", color::dim);
  }
  const ModelInfo& info = session_.model().info();
  const std::vector<Color> colors = species_of(info).shown_colors(session_.params());
  if (const auto species = pick_species(colors)) {
    selection_.edit(EditSelection::Recolor{std::vector(colors.size(), *species)});
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void CreatureTools::draw_name_menu() {
  if (!begin_menu("name", px(290))) return;
  if (ImGui::IsWindowAppearing()) focus_next_field();
  bool accepted = text_field("##name", stamp_name_, px(200), ImGuiInputTextFlags_EnterReturnsTrue);
  if (stamp_name_.empty())
    put_text("A name for this creature", inset(last_item(), px(10)), 0, color::dim);
  ImGui::SameLine();
  accepted |= primary_button("Save", ImGui::GetContentRegionAvail().x);
  if (accepted) {
    std::string name(trimmed(std::exchange(stamp_name_, "")));
    if (name.empty()) name = title_of(session_.scene());
    selection_.lift([this, name](const Stamp& stamp) {
      session_.attempt("Could not save the stamp", [&] {
        const Path file = save_stamp(stamp, name, thumbnail_of(stamp, viewport_));
        session_.notices().add(Notices::Tone::done, "Saved under Stamps", file.string());
      });
    });
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

float CreatureTools::draw_selection_bar(Rect world) {
  const bool has_captions = world.size().x >= px(width_for_captions);
  const auto button = [&](const char* glyph, const char* caption, const char* title,
                          const char* help, const char* keys = "") {
    const bool pressed = icon_button(glyph, false, 28, has_captions ? caption : "");
    tooltip(title, help, keys);
    ImGui::SameLine(0, px(2));
    return pressed;
  };
  begin_bottom_strip(world);
  strip_label(particle_count_text(selection_.count()), color::text);
  strip_divider();
  const char* const any_angle = "The round handle turns it by any angle.";
  if (button(icon::reset, "", "Rotate left", any_angle))
    select_tool_.rotate(viewport_.camera(), turns_per_click);
  if (button(icon::redo, "", "Rotate right", any_angle))
    select_tool_.rotate(viewport_.camera(), -turns_per_click);
  if (species_count_in(session_.params()) > 1 || can_have_own_colors(session_)) {
    if (button(icon::color, "Recolor", "Recolor", "")) ImGui::OpenPopup("recolor");
    draw_recolor_menu();
  }
  strip_divider();
  if (button(icon::copy, "Copy", "Copy", "", "Ctrl+C")) copy(false);
  if (button(icon::stamp, "Save stamp", "Save as a stamp", "It keeps the rules that it lives by."))
    ImGui::OpenPopup("name");
  draw_name_menu();
  strip_divider();
  if (button(icon::crop, "Keep only this", "Keep only this", "Deletes all other particles."))
    selection_.edit(EditSelection::KeepOnly{});
  if (button(icon::trash, "", "Delete", "", "Delete")) selection_.edit(EditSelection::Delete{});
  strip_divider();
  if (button(icon::cross, "", "Deselect", "", "Esc")) selection_.clear();
  const float height = ImGui::GetWindowHeight() + px(8);
  end_strip();
  return height;
}

}  // namespace motes

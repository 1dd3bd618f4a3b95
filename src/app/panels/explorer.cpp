#include "app/panels/explorer.hpp"

#include <fmt/core.h>

#include "app/panels/side_panel.hpp"
#include "app/session/wording.hpp"
#include "app/ui/icons.hpp"

namespace motes {

using namespace ui;

const Scene* Explorer::pointed_variant() const {
  const auto pointed = grid_.pointed();
  if (!pointed) return nullptr;
  const std::optional<Scene>& variant = evolution_.present().batch[*pointed];
  return variant ? &*variant : nullptr;
}

void Explorer::open_choice() {
  if (const Scene* variant = pointed_variant()) return evolution_.open(*variant);
  if (evolution_.generation() > 0) return evolution_.open(evolution_.present().parent);
  evolution_.stop();
}

void Explorer::update(Rect place) {
  const SidePanel::Split parts = SidePanel::split(place);
  if (auto reports = evolution_.take_reports(grid_.pointed())) grid_.take(std::move(*reports));
  const auto choice = grid_.update(parts.world);
  draw_panel(parts.panel);
  if (!shown()) return;
  if (const auto variant = choice ? evolution_.present().batch[choice->index] : std::nullopt) {
    if (choice->opens) return evolution_.open(*variant);
    evolution_.select_parent(*variant);
  } else if (batch_is_stale_ && !ImGui::IsAnyItemActive()) {
    batch_is_stale_ = false;
    evolution_.renew();
  }
}

void Explorer::draw_locks() {
  const Params params = evolution_.present().parent.settled_params();
  std::string group;
  for (const Param& param : params.table()) {
    const bool is_hidden = param.group.empty() && param.locked;  // As a matrix that no line reads.
    if (is_hidden || !can_vary(param, params)) continue;
    if (group != param.group) {
      group = param.group;
      const ScopedFont small(Font::small);
      ImGui::Dummy({0, px(2)});
      text(group, color::dim);
    }
    const bool locked = evolution_.variation.locked.contains(param.key);
    const Scene* variant = pointed_variant();
    const Value& value = params[param.key];
    std::string note = value.is_list() ? "" : shown_value(param, value);
    if (variant != nullptr && variant->params[param.key] != value)
      note = value.is_list()
                 ? "changed"
                 : fmt::format("{}  to  {}", note, shown_value(param, variant->params[param.key]));
    if (menu_row(std::string(locked ? icon::locked : icon::unlocked) + "   " + param.label, false,
                 note, locked ? color::faint : color::text)) {
      if (evolution_.variation.locked.erase(param.key) == 0)
        evolution_.variation.locked.insert(param.key);
      batch_is_stale_ = true;
    }
    tooltip(param.label, param.help, locked ? "Click to let it vary" : "Click to lock it");
  }
}

void Explorer::draw_panel(Rect place) {
  begin_bar("explorer", place, {px(14), px(12)}, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const float right = ImGui::GetWindowContentRegionMax().x;
  screen_title("Explore");
  ImGui::SameLine(right - px(80));
  const bool closes = icon_button(icon::cross, false, 30, "Close");
  paragraph(
      "Click the one you like best, and it becomes the parent of the next nine. Enter opens the "
      "one under the pointer at full size.");
  ImGui::Spacing();
  const auto arrow_button = [&](const char* icon, bool possible, int by, const char* hint,
                                const char* keys) {
    ImGui::BeginDisabled(!possible);
    if (icon_button(icon)) evolution_.move_by(by);
    tooltip(hint, "", keys);
    ImGui::EndDisabled();
    ImGui::SameLine();
  };
  arrow_button(icon::back, evolution_.generation() > 0, -1, "The generation before", "Left");
  arrow_button(icon::chevron_right, evolution_.generation() + 1 < evolution_.generations(), 1,
               "The generation after", "Right");
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(7));
  text(fitted(fmt::format("Generation {} of {}", evolution_.generation() + 1,
                          title_of(evolution_.ancestor())),
              right - px(90)),
       color::soft);

  const Param distance{.key = "variation",
                       .label = "Variation",
                       .initial = Variation().distance,
                       .limits = {0, 1},
                       .slider = {0.02, 1},
                       .help = "How far the variants are from their parent. At 1 they are random."};
  if (const auto value = editor_.edit(distance, evolution_.variation.distance, distance.initial);
      value && value->is_number()) {
    evolution_.variation.distance = std::clamp(value->number(), 0.0, 1.0);
    batch_is_stale_ = true;
  }
  ImGui::Spacing();
  const float half = (right - px(20)) / 2;
  if (ImGui::Button((std::string(icon::restart) + "  Nine others").c_str(), {half, 0}))
    batch_is_stale_ = true;
  tooltip("New variants of the same parent");
  ImGui::SameLine();
  if (primary_button((std::string(icon::wand) + "  Surprise me").c_str(), half))
    evolution_.surprise();
  tooltip("Opens random settings that have proved lively.", "Locked parameters stay as they are.",
          "S");
  if (section("What may vary", true)) draw_locks();
  ImGui::End();
  if (closes) evolution_.stop();
}

}  // namespace motes

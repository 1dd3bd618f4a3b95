#include "app/panels/help.hpp"

#include "app/desktop/actions.hpp"
#include "app/ui/icons.hpp"
#include "motes/roles.hpp"

namespace motes {

void draw_help(const Model& model, bool& open) {
  using namespace ui;
  const ModelInfo& info = model.info();
  if (open && !ImGui::IsPopupOpen("help")) ImGui::OpenPopup("help");
  if (!begin_dialog("help", info.title, px(720))) return;
  paragraph(info.summary, color::soft);
  paragraph(info.credit);
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::Spacing();

  std::vector<std::pair<const char*, const char*>> rows{
      {"Left drag", "Use the tool"},
      {"1, 2, 3, …", "Choose a tool"},
      {"Right drag", is_3d(info) ? "Orbit; with Shift, pan" : "Pan"},
      {"Wheel", "Zoom"},
      {"Drop a file", "Open it"}};
  for (const ActionInfo& action : action_infos) rows.emplace_back(action.keys, action.title);
  const bool two_columns = ImGui::GetWindowWidth() >= px(700);
  const std::size_t lines = two_columns ? (rows.size() + 1) / 2 : rows.size();
  for (std::size_t line = 0; line < lines; ++line) {
    for (std::size_t i = line; i < rows.size(); i += lines) {
      const float left = px(i == line ? 22 : 370);
      if (i != line) ImGui::SameLine(left);
      text(rows[i].first, color::accent);
      ImGui::SameLine(left + px(104));
      text(rows[i].second, color::soft);
    }
  }
  ImGui::Spacing();
  ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - px(96));
  if (primary_button("Close", px(96)) || escape_pressed()) open = false;
  if (!open) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

bool draw_hints(ui::Rect viewport) {
  using namespace ui;
  begin_card("hints", {viewport.max.x - px(12), viewport.min.y + px(12)}, {1, 0});
  ImGui::PushTextWrapPos(std::min(px(420), viewport.size().x - px(40)));
  for (const auto& [glyph, hint] :
       {std::pair{icon::hand, "Drag in the world to stir it."},
        std::pair{icon::clock, "Missed something? Drag the timeline back."},
        std::pair{icon::gallery, "The gallery has more, and F1 lists the keys."}}) {
    text(glyph, color::accent);
    ImGui::SameLine(px(38));
    text(hint);
  }
  ImGui::PopTextWrapPos();
  ImGui::Spacing();
  const bool dismissed = ImGui::Button("Got it");
  ImGui::End();
  return dismissed;
}

}  // namespace motes

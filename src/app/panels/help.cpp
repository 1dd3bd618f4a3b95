#include "app/panels/help.hpp"

#include <algorithm>

#include "app/desktop/actions.hpp"
#include "app/ui/icons.hpp"
#include "motes/roles.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float help_column_width = 330;
constexpr float help_margins = 44;

struct HelpTopic {
  const char* title;
  std::vector<std::pair<const char*, const char*>> rows;  ///< The keys, and what they do.
};

HelpTopic topic_of_actions(const char* title, Action first, Action last) {
  HelpTopic topic{title, {}};
  for (const ActionInfo& info : action_infos) {
    if (info.action >= first && info.action <= last) topic.rows.emplace_back(info.keys, info.title);
  }
  return topic;
}

/// There are six, which fill one, two or three columns.
std::vector<HelpTopic> help_topics(const ModelInfo& model) {
  return {{"The mouse",
           {{"Left drag", "Use the tool"},
            {"1, 2, 3, …", "Choose a tool"},
            {"Right drag", is_3d(model) ? "Orbit; with Shift, pan" : "Pan"},
            {"Wheel", "Zoom"},
            {"Drop a file", "Open it"}}},
          topic_of_actions("Time", Action::play_pause, Action::redo),
          topic_of_actions("Scenes and rules", Action::gallery, Action::toggle_rule),
          topic_of_actions("Creatures", Action::copy, Action::select_all),
          topic_of_actions("Pictures, films and plots", Action::screenshot, Action::key_camera),
          topic_of_actions("The window", Action::toggle_panel, Action::quit)};
}

void draw_topic(const HelpTopic& topic) {
  ImGui::Spacing();
  {
    const ScopedFont bold(Font::bold);
    text(topic.title);
  }
  for (const auto& [keys, meaning] : topic.rows) {
    text(keys, color::accent);
    ImGui::SameLine(px(104));
    text(meaning, color::soft);
  }
}

}  // namespace

void draw_help(const Model& model, bool& open) {
  const ModelInfo& info = model.info();
  if (open && !ImGui::IsPopupOpen("help")) ImGui::OpenPopup("help");
  const float room = ImGui::GetIO().DisplaySize.x - px(help_margins);
  const float columns = std::clamp(std::floor(room / px(help_column_width)), 1.0f, 3.0f);
  if (!begin_dialog("help", info.title, px(columns * help_column_width + help_margins))) return;
  paragraph(info.summary, color::soft);
  paragraph(info.credit);
  ImGui::Spacing();
  ImGui::Separator();

  const std::vector<HelpTopic> topics = help_topics(info);
  const std::size_t per_column = topics.size() / static_cast<std::size_t>(columns);
  float left = ImGui::GetCursorPosX();
  for (std::size_t first = 0; first < topics.size(); first += per_column) {
    if (first > 0) ImGui::SameLine(left);
    ImGui::BeginGroup();
    for (std::size_t i = first; i < first + per_column; ++i) draw_topic(topics[i]);
    ImGui::EndGroup();
    left += px(help_column_width);
  }
  ImGui::Spacing();
  if (columns > 1) {
    ImGui::AlignTextToFramePadding();
    text("The manual comes with Motes, in its folder “docs”. Begin with first-steps.md.",
         color::dim);
    ImGui::SameLine();
  }
  ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - px(96));
  if (primary_button("Close", px(96)) || escape_pressed()) open = false;
  if (!open) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

bool draw_hints(ui::Rect viewport) {
  begin_card("hints", {viewport.max.x - px(12), viewport.min.y + px(12)}, {1, 0});
  ImGui::PushTextWrapPos(std::min(px(420), viewport.size().x - px(40)));
  for (const auto& [glyph, hint] :
       {std::pair{icon::hand, "Drag in the world to stir it."},
        std::pair{icon::clock, "Missed something? Drag the timeline back."},
        std::pair{icon::gallery, "The gallery has more, and Ctrl+K finds anything."}}) {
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

#include "app/panels/toolbar.hpp"

#include <algorithm>
#include <limits>

#include "app/ui/icons.hpp"
#include "core/species.hpp"
#include "io/scenes.hpp"
#include "models/registry.hpp"

namespace motes {
namespace {

using namespace ui;

struct Speed {
  const char* label;
  double factor;
};

constexpr std::array<Speed, 8> speeds{{{"0.1×", 0.1},
                                       {"0.25×", 0.25},
                                       {"0.5×", 0.5},
                                       {"1×", 1},
                                       {"2×", 2},
                                       {"4×", 4},
                                       {"10×", 10},
                                       {"Max", std::numeric_limits<double>::infinity()}}};

/// In the order of `Tool::Icon`.
constexpr std::array tool_icons{icon::repel, icon::attract, icon::add,    icon::erase, icon::move,
                                icon::draw,  icon::inspect, icon::follow, icon::cross};

void divider() {
  ImGui::SameLine(0, px(8));
  const ImVec2 top = ImGui::GetCursorScreenPos() + ImVec2(0, px(6));
  ImGui::GetWindowDrawList()->AddLine(top, top + ImVec2(0, px(18)), color::hovered);
  ImGui::Dummy({px(6), 0});
}

void menu_heading(const char* words) {
  const Typeface small(Font::small);
  ImGui::SetCursorPos(ImGui::GetCursorPos() + ImVec2(px(8), px(4)));
  text(words, color::dim);
}

void choose_species(const Session& session, int& species) {
  const std::vector<Color> colors = session.model().info().species->colors(session.params());
  species = std::clamp(species, 0, std::max(1, static_cast<int>(colors.size())) - 1);
  const auto dot = [&](int index, bool ringed) {
    ImGui::PushID(index);
    const bool pressed = ImGui::InvisibleButton("species", {px(26), px(30)});
    ImGui::PopID();
    const ImVec2 middle = ImGui::GetItemRectMin() + ImVec2(px(13), px(15));
    ImGui::GetWindowDrawList()->AddCircleFilled(middle, px(8),
                                                packed(colors.at(static_cast<std::size_t>(index))));
    if (ringed) ImGui::GetWindowDrawList()->AddCircle(middle, px(11), color::text, 0, px(3) / 2);
    return pressed;
  };
  if (colors.empty()) return;
  ImGui::SameLine();
  if (dot(species, true)) ImGui::OpenPopup("choose species");
  tooltip("The species to add");
  if (!ImGui::BeginPopup("choose species")) return;
  for (int i = 0; i < static_cast<int>(colors.size()); ++i) {
    if (i % 16 != 0) ImGui::SameLine(0, 0);
    if (!dot(i, i == species)) continue;
    species = i;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void choose_tool(const Session& session, Stage& stage) {
  const std::vector<Tool> tools = Stage::tools_of(session.model());
  // All tools are named if there is room between here and the buttons at the right.
  float end = ImGui::GetItemRectMax().x + px(180);
  for (const Tool& tool : tools) end += ImGui::CalcTextSize(tool.label.c_str()).x + px(42);
  const bool roomy = end < ImGui::GetWindowWidth();
  for (std::size_t i = 0; i < tools.size(); ++i) {
    ImGui::SameLine();
    ImGui::PushID(static_cast<int>(i));
    const char* glyph = tool_icons.at(static_cast<std::size_t>(tools[i].icon));
    if (icon_button(glyph, i == stage.tool, 30, i == stage.tool || roomy ? tools[i].label : ""))
      stage.tool = i;
    ImGui::PopID();
    tooltip(tools[i].label, tools[i].help, std::to_string(i + 1));
  }
  if (stage.tool < tools.size() && tools[stage.tool].uses_species &&
      session.model().info().species != nullptr) {
    choose_species(session, stage.species);
  }
}

void choose_model(Session& session, float width) {
  if (!begin_dropdown("model", session.model().info().title, width, px(210)))
    return tooltip("Model");
  for (const Model* model : all_models()) {
    if (menu_row(model->info().title, model == &session.model())) session.open(showcase_of(*model));
    tooltip(model->info().title, model->info().summary);
  }
  ImGui::EndPopup();
}

void choose_preset(Session& session, Library& library, float width) {
  const std::string current = session.scene().name;
  if (!begin_dropdown("preset", current.empty() ? "Defaults" : current, width, px(270)))
    return tooltip("Preset");
  if (ImGui::IsWindowAppearing()) library.refresh();
  bool among_own = false;
  for (const Library::Item& item : library.items()) {
    if (item.scene.model != &session.model()) continue;
    if (const bool own = !item.path.empty(); std::exchange(among_own, own) != own)
      menu_heading(own ? "Yours" : "Built in");
    if (menu_row(item.scene.name, item.scene.name == current, item.detail)) library.open(item);
    tooltip(item.scene.name, item.scene.description.substr(0, 1000));
  }
  if (menu_row("The model's defaults", current.empty())) session.open(Scene(session.model()));
  ImGui::EndPopup();
}

}  // namespace

void Toolbar::choose_speed(Session& session) {
  if (!begin_dropdown("speed", speeds.at(speed_).label, px(72), px(90)))
    return tooltip("Speed", "From slow motion to as fast as possible.");
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    if (!menu_row(speeds[i].label, i == speed_)) continue;
    speed_ = i;
    session.player().set_speed(speeds[i].factor);
  }
  ImGui::EndPopup();
}

std::optional<Action> Toolbar::draw(Session& session, Stage& stage, Library& library,
                                    bool panel_shown, Rect place) {
  std::optional<Action> pressed;
  const auto button = [&](const char* icon, Action action, bool selected = false,
                          const char* caption = "") {
    ImGui::SameLine();
    if (icon_button(icon, selected, 30, place.size().x > px(1260) ? caption : "")) pressed = action;
    tooltip(info_of(action).title, "", info_of(action).keys);
  };
  begin_bar("toolbar", place, {px(10), px(8)}, ImGuiWindowFlags_NoScrollbar);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), (px(30) - ImGui::GetFontSize()) / 2});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), px(5)});
  const float menu_width = std::clamp((place.size().x - px(850)) / 2, px(60), px(176));
  choose_model(session, menu_width);
  ImGui::SameLine(0, px(6));
  choose_preset(session, library, menu_width);
  ImGui::SameLine(0, px(4));
  ImGui::Dummy({0, 0});
  button(icon::gallery, Action::gallery, false, "Gallery");
  button(icon::explore, Action::explore, false, "Explore");
  button(icon::open, Action::open);
  button(icon::save, Action::save);
  divider();
  const bool playing = session.player().playing();
  button(playing ? icon::pause : icon::play, Action::play_pause, !playing);
  button(icon::step, Action::step);
  button(icon::restart, Action::restart);
  button(icon::dice, Action::reseed);
  ImGui::SameLine(0, px(4));
  choose_speed(session);
  divider();
  choose_tool(session, stage);

  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), place.size().x - px(10 + 4 * 32)));
  ImGui::Dummy({0, 0});
  button(icon::fit, Action::fit);
  button(icon::camera, Action::screenshot);
  button(icon::help, Action::help);
  button(icon::sliders, Action::toggle_panel, panel_shown);
  ImGui::PopStyleVar(2);
  ImGui::End();
  return pressed;
}

}  // namespace motes

#include "app/panels/toolbar.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "app/ui/icons.hpp"
#include "core/text.hpp"
#include "io/scenes.hpp"
#include "models/registry.hpp"
#include "motes/roles.hpp"
#include "motes/species.hpp"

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

constexpr float button_pitch = 32;
constexpr float speed_menu_width = 72;
constexpr float tool_menu_width = 52;

/// The buttons that move into the overflow menu when the window is narrow, the last one first.
constexpr std::array optional_buttons{
    Action::gallery, Action::restart, Action::explore,    Action::open, Action::save,
    Action::step,    Action::reseed,  Action::screenshot, Action::fit,  Action::help};

/// The width that the tools take as a row of buttons, of which one or all are named.
float tool_row_width(const std::vector<Tool>& tools, bool all_named) {
  float names = 0;
  for (const Tool& tool : tools) {
    const float name = ImGui::CalcTextSize(tool.label.c_str()).x + px(10);
    names = all_named ? names + name : std::max(names, name);
  }
  return names + px(button_pitch) * static_cast<float>(tools.size());
}

/// What a toolbar of some width has room for.
struct ToolbarLayout {
  float menu_width = 0;  ///< Of the model's menu, and of the preset's.
  bool tools_as_menu = false;
  bool shows_speed = false;
  bool shows_captions = false;
  std::span<const Action> overflow{};
};

ToolbarLayout lay_out_toolbar(float width, const std::vector<Tool>& tools) {
  ToolbarLayout layout{.menu_width = std::clamp(width / 5, px(60), px(110))};
  // Margins, dividers, the species' dot, and the buttons for playing and the side panel.
  float room = width - 2 * layout.menu_width - px(90 + 2 * button_pitch);
  const auto claim = [&](float wanted) {
    if (wanted > room) return false;
    room -= wanted;
    return true;
  };
  const float tool_row = tool_row_width(tools, false);
  const float all_buttons = px(button_pitch) * optional_buttons.size();
  if (claim(tool_row + px(speed_menu_width + 6) + all_buttons)) {
    layout.shows_speed = true;
    layout.shows_captions = width > px(1260) && claim(px(116));
  } else {
    room -= px(button_pitch);  // For the overflow menu.
    layout.tools_as_menu = room < tool_row + px(3 * button_pitch);
    room -= layout.tools_as_menu ? px(tool_menu_width) : tool_row;
    layout.shows_speed =
        room > px(speed_menu_width + 5 * button_pitch) && claim(px(speed_menu_width + 6));
    layout.overflow = optional_buttons;
    while (layout.overflow.size() > 1 && claim(px(button_pitch)))
      layout.overflow = layout.overflow.subspan(1);
  }
  layout.menu_width = std::min(px(176), std::floor(layout.menu_width + std::max(0.0f, room) / 2));
  return layout;
}

void divider() {
  ImGui::SameLine(0, px(8));
  const ImVec2 top = ImGui::GetCursorScreenPos() + ImVec2(0, px(6));
  ImGui::GetWindowDrawList()->AddLine(top, top + ImVec2(0, px(18)), color::hovered);
  ImGui::Dummy({px(6), 0});
}

void menu_heading(const char* words) {
  const ScopedFont small(Font::small);
  ImGui::SetCursorPos(ImGui::GetCursorPos() + ImVec2(px(8), px(4)));
  text(words, color::dim);
}

void choose_species(const Session& session, int& species) {
  const std::vector<Color> colors =
      species_of(session.model().info()).shown_colors(session.params());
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

const char* icon_of(const Tool& tool) {
  if (tool.key == Viewport::select_key) return icon::select;
  return tool_icons.at(static_cast<std::size_t>(tool.icon));
}

void draw_tool_row(const std::vector<Tool>& tools, std::size_t& chosen) {
  // All tools are named if there is room between here and the buttons at the right.
  const bool all_named =
      last_item().max.x + tool_row_width(tools, true) + px(180) < ImGui::GetWindowWidth();
  for (std::size_t i = 0; i < tools.size(); ++i) {
    ImGui::SameLine();
    ImGui::PushID(static_cast<int>(i));
    const bool named = i == chosen || all_named;
    if (icon_button(icon_of(tools[i]), i == chosen, 30, named ? tools[i].label : "")) chosen = i;
    ImGui::PopID();
    tooltip(tools[i].label, tools[i].help, std::to_string(i + 1));
  }
}

void draw_tool_menu(const std::vector<Tool>& tools, std::size_t& chosen) {
  ImGui::SameLine();
  const Tool& current = tools[std::min(chosen, tools.size() - 1)];
  if (!begin_dropdown("tool", icon_of(current), px(tool_menu_width), px(170)))
    return tooltip(current.label, current.help);
  for (std::size_t i = 0; i < tools.size(); ++i) {
    if (menu_row(icon_of(tools[i]) + ("   " + tools[i].label), i == chosen, std::to_string(i + 1)))
      chosen = i;
  }
  ImGui::EndPopup();
}

void choose_tool(const Session& session, Viewport& viewport, bool as_menu) {
  const std::vector<Tool> tools = Viewport::tools_of(session.model());
  if (as_menu) {
    draw_tool_menu(tools, viewport.tool);
  } else {
    draw_tool_row(tools, viewport.tool);
  }
  if (viewport.tool < tools.size() && tools[viewport.tool].uses_species &&
      find_role(session.params().table(), Param::Role::species_count) != nullptr) {
    choose_species(session, viewport.species);
  }
}

void choose_model(Session& session, float width) {
  if (!begin_dropdown("model", session.model().info().title, width, px(210)))
    return tooltip("Model");
  for (const Model* model : all_models()) {
    const bool is_current = model->info().name == session.model().info().name;
    if (menu_row(model->info().title, is_current)) session.open(showcase_of(*model));
    tooltip(model->info().title, model->info().summary);
  }
  ImGui::EndPopup();
}

void choose_preset(Session& session, Catalog& catalog, float width) {
  const std::string current = session.scene().name;
  if (!begin_dropdown("preset", current.empty() ? "Defaults" : current, width, px(270)))
    return tooltip("Preset");
  if (ImGui::IsWindowAppearing()) catalog.refresh();
  bool among_own = false;
  for (const Catalog::Item& item : catalog.items()) {
    if (item.scene.model->info().name != session.model().info().name) continue;
    const bool own = !item.path.empty();
    if (own != among_own) menu_heading(own ? "Yours" : "Built in");
    among_own = own;
    if (menu_row(item.scene.name, item.scene.name == current, item.detail)) catalog.open(item);
    tooltip(item.scene.name, item.scene.description);
  }
  if (menu_row("The model's defaults", current.empty())) session.open(new_scene(session.model()));
  ImGui::EndPopup();
}

}  // namespace

void Toolbar::choose_speed(Session& session) {
  const double speed = session.player().speed();
  const auto* listed = std::ranges::find(speeds, speed, &Speed::factor);
  if (!begin_dropdown("speed", listed != speeds.end() ? listed->label : shortest(speed) + "×",
                      px(speed_menu_width), px(90)))
    return tooltip("Speed", "From slow motion to as fast as possible.");
  for (const Speed& each : speeds) {
    if (menu_row(each.label, each.factor == speed)) session.player().set_speed(each.factor);
  }
  ImGui::EndPopup();
}

std::optional<Action> Toolbar::draw_overflow(Session& session, std::span<const Action> actions,
                                             bool with_speed) {
  ImGui::SameLine();
  if (icon_button(icon::more)) ImGui::OpenPopup("more");
  tooltip("More");
  if (!begin_menu("more", px(290))) return std::nullopt;
  std::optional<Action> chosen;
  for (const ActionInfo& info : action_infos) {
    if (std::ranges::count(actions, info.action) > 0 && menu_row(info.title, false, info.keys))
      chosen = info.action;
  }
  if (with_speed) {
    ImGui::SetCursorPos(ImGui::GetCursorPos() + ImVec2(px(8), px(4)));
    ImGui::AlignTextToFramePadding();
    text("Speed");
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - px(speed_menu_width));
    choose_speed(session);
  }
  ImGui::EndPopup();
  return chosen;
}

std::optional<Action> Toolbar::draw(Session& session, Viewport& viewport, Catalog& catalog,
                                    bool panel_shown, std::optional<bool> rule_shown, Rect place) {
  const ToolbarLayout layout = lay_out_toolbar(place.size().x - px(rule_shown ? button_pitch : 0),
                                               Viewport::tools_of(session.model()));
  const auto overflows = [&](Action action) {
    return std::ranges::count(layout.overflow, action) > 0;
  };
  std::optional<Action> pressed;
  const auto button = [&](const char* icon, Action action, bool selected = false,
                          const char* caption = "") {
    if (overflows(action)) return;
    ImGui::SameLine();
    if (icon_button(icon, selected, 30, layout.shows_captions ? caption : "")) pressed = action;
    tooltip(info_of(action).title, "", info_of(action).keys);
  };
  begin_bar("toolbar", place, {px(10), px(8)}, ImGuiWindowFlags_NoScrollbar);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), (px(30) - ImGui::GetFontSize()) / 2});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), px(5)});
  choose_model(session, layout.menu_width);
  ImGui::SameLine(0, px(6));
  choose_preset(session, catalog, layout.menu_width);
  ImGui::SameLine(0, px(4));
  ImGui::Dummy({0, 0});
  button(icon::gallery, Action::gallery, false, "Gallery");
  button(icon::explore, Action::explore, false, "Explore");
  button(icon::open, Action::open);
  button(icon::save, Action::save);
  if (!layout.tools_as_menu) divider();
  const bool playing = session.player().playing();
  button(playing ? icon::pause : icon::play, Action::play_pause, !playing);
  button(icon::step, Action::step);
  button(icon::restart, Action::restart);
  button(icon::dice, Action::reseed);
  if (layout.shows_speed) {
    ImGui::SameLine(0, px(4));
    choose_speed(session);
  }
  if (!layout.tools_as_menu) divider();
  choose_tool(session, viewport, layout.tools_as_menu);

  float right_buttons = layout.overflow.empty() ? 1 : 2;
  if (rule_shown) ++right_buttons;
  for (const Action action : {Action::fit, Action::screenshot, Action::help})
    right_buttons += overflows(action) ? 0.0f : 1.0f;
  ImGui::SameLine();
  ImGui::SetCursorPosX(
      std::max(ImGui::GetCursorPosX(), place.size().x - px(10 + right_buttons * button_pitch)));
  ImGui::Dummy({0, 0});
  button(icon::fit, Action::fit);
  button(icon::camera, Action::screenshot);
  button(icon::help, Action::help);
  if (!layout.overflow.empty()) {
    if (const auto chosen = draw_overflow(session, layout.overflow, !layout.shows_speed))
      pressed = chosen;
  }
  if (rule_shown) button(icon::code, Action::toggle_rule, *rule_shown);
  button(icon::sliders, Action::toggle_panel, panel_shown);
  ImGui::PopStyleVar(2);
  ImGui::End();
  return pressed;
}

}  // namespace motes

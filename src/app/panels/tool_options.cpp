#include "app/panels/tool_options.hpp"

#include "app/session/wording.hpp"

namespace motes {
namespace {

using namespace ui;

void begin_strip(const char* id, ImVec2 position, ImVec2 pivot) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(6), px(6)});
  begin_solid_card(id, position, pivot);
  ImGui::PopStyleVar();
}

}  // namespace

void begin_solid_card(const char* id, ImVec2 position, ImVec2 pivot) {
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  begin_card(id, position, pivot);
  ImGui::PopStyleVar();
}

void begin_top_strip(Rect world) {
  begin_strip("tool options", {(world.min.x + world.max.x) / 2, world.min.y + px(10)}, {0.5f, 0});
}

void begin_bottom_strip(Rect world) {
  begin_strip("selection", {(world.min.x + world.max.x) / 2, world.max.y - px(12)}, {0.5f, 1});
}

void end_strip() { ImGui::End(); }

void strip_label(const std::string& words, ImU32 tint) {
  ImGui::Dummy({ImGui::CalcTextSize(words.c_str()).x + px(14), px(28)});
  put_text(words, last_item(), 0.5f, tint);
  ImGui::SameLine(0, px(4));
}

void strip_divider() {
  ImGui::SameLine(0, px(7));
  const ImVec2 top = ImGui::GetCursorScreenPos() + ImVec2(0, px(5));
  canvas().AddLine(top, top + ImVec2(0, px(18)), color::hovered);
  ImGui::Dummy({px(1), 0});
  ImGui::SameLine(0, px(6));
}

void draw_tool_modes(Session& session, const Tool& tool, Rect world) {
  if (!session.params().has(tool.mode_key)) return;
  const Param& param = session.params().declaration(tool.mode_key);
  std::vector<std::pair<std::string, Value>> modes;
  for (const std::string& choice : param.choices)
    modes.emplace_back(choice_label(param, choice), choice);
  if (param.kind == Kind::integer) {
    constexpr double max_numbers = 12;
    const double last = std::min(param.slider.max, param.slider.min + max_numbers - 1);
    for (auto number = static_cast<int>(param.slider.min); number <= last; ++number)
      modes.emplace_back(std::to_string(number), number);
  }
  begin_top_strip(world);
  if (param.kind == Kind::integer) strip_label(param.label, color::dim);
  for (const auto& [label, value] : modes) {
    if (chip(label, session.params()[param.key] == value)) session.set({{param.key, value}});
    if (param.kind == Kind::integer) tooltip(param.label, param.help);
    ImGui::SameLine(0, px(4));
  }
  end_strip();
}

}  // namespace motes

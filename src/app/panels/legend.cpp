#include "app/panels/legend.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/session/wording.hpp"
#include "app/ui/icons.hpp"
#include "core/events.hpp"

namespace motes {
namespace {

using namespace ui;

void draw_sample(const LegendEntry& entry) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 middle = ImGui::GetCursorScreenPos() + ImVec2(px(7), ImGui::GetTextLineHeight() / 2);
  const ImU32 tint = packed(entry.color.with_alpha(255));
  const float half = px(5);
  switch (entry.shape) {
    case Mark::Shape::disc:
      canvas.AddCircleFilled(middle, half, tint);
      canvas.AddCircle(middle, half, IM_COL32(255, 255, 255, 70));
      break;
    case Mark::Shape::ring: canvas.AddCircle(middle, half, tint, 0, px(3) / 2); break;
    case Mark::Shape::box:
      canvas.AddRectFilled(middle - ImVec2(half, half), middle + ImVec2(half, half), tint);
      break;
    case Mark::Shape::arrow:
      canvas.AddTriangleFilled(middle + ImVec2(px(8), 0), middle + ImVec2(px(2), px(4)),
                               middle + ImVec2(px(2), -px(4)), tint);
      [[fallthrough]];
    case Mark::Shape::line:
      canvas.AddRectFilled(middle - ImVec2(px(7), px(1)), middle + ImVec2(half, px(1)), tint);
      break;
  }
  ImGui::Dummy({px(16), 0});
  ImGui::SameLine();
}

std::string next_event_text(const Session& session) {
  const std::uint64_t step = session.frame().step;
  const std::span<const Event> coming = events_between(session.scene(), step, max_seed + 1);
  if (coming.empty()) return "";
  const Event& next = coming.front();
  const auto seconds =
      (next.step - step) / static_cast<std::uint64_t>(session.model().info().steps_per_second) + 1;
  return fmt::format("{}  In {} s  ·  {}", icon::clock, seconds,
                     event_text(next, session.params()));
}

}  // namespace

void draw_legend(const Session& session, Rect viewport) {
  const Drawing& drawing = session.frame().drawing;
  const std::string next_event = next_event_text(session);
  if (drawing.legend.empty() && drawing.captions.empty() && next_event.empty()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
  begin_card("legend", viewport.min + ImVec2(px(10), px(10)), {0, 0}, ImGuiWindowFlags_NoInputs);
  {
    const ScopedFont small(Font::small);
    ImGui::PushTextWrapPos(std::min(px(340), viewport.size().x - px(30)));
    for (const LegendEntry& entry : drawing.legend) {
      draw_sample(entry);
      text(entry.text, color::soft);
    }
    for (const std::string& caption : drawing.captions) text(caption);
    if (!next_event.empty()) text(next_event, color::caution);
    ImGui::PopTextWrapPos();
  }
  ImGui::End();
  ImGui::PopStyleVar();
}

}  // namespace motes

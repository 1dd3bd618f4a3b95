#include "app/panels/advice_cards.hpp"

#include <algorithm>

#include "app/ui/icons.hpp"

namespace motes {

ui::Rect AdviceCards::draw(Session& session, ui::Rect world,
                           std::span<const rule::Diagnostic> warnings) {
  using namespace ui;
  if (opened_count_ != session.opened_count()) dismissed_.clear();
  opened_count_ = session.opened_count();
  for (const Advice& advice : session.frame().advice) {
    const auto says_the_same = [&](const rule::Diagnostic& warning) {
      return advice.text.find(warning.message) != std::string::npos;
    };
    if (dismissed_.contains(advice.text) || std::ranges::any_of(warnings, says_the_same)) continue;
    begin_card(("advice " + advice.text).c_str(),
               {(world.min.x + world.max.x) / 2, world.max.y - px(16)}, {0.5f, 1});
    text(icon::info, color::caution);
    ImGui::SameLine(0, px(10));
    ImGui::BeginGroup();
    ImGui::PushTextWrapPos(std::min(px(440), world.size().x - px(40)));
    text(advice.text);
    ImGui::PopTextWrapPos();
    ImGui::Spacing();
    if (!advice.action.empty()) {
      if (primary_button(advice.action_label.c_str(), 0)) session.set(advice.action);
      ImGui::SameLine();
    }
    if (ImGui::Button("Dismiss")) dismissed_.insert(advice.text);
    ImGui::EndGroup();
    world.max.y -= ImGui::GetWindowHeight() + px(8);
    ImGui::End();
  }
  return world;
}

}  // namespace motes

#include "app/panels/row_spotlight.hpp"

#include <algorithm>

#include "app/ui/widgets.hpp"

namespace motes {

void RowSpotlight::aim_at(std::string key, std::string section) {
  constexpr double seconds_lit = 3;
  key_ = std::move(key);
  section_ = std::move(section);
  // The panel learns its new height only in the frame after the section has opened.
  scrolls_left_ = 2;
  dark_at_ = ImGui::GetTime() + seconds_lit;
}

bool RowSpotlight::is_lit() const { return !key_.empty() && ImGui::GetTime() < dark_at_; }

void RowSpotlight::open_its_section() {
  if (!section_.empty()) ui::open_section(section_);
  section_.clear();
}

void RowSpotlight::around(const std::string& key, const std::function<void()>& draw) {
  using namespace ui;
  if (key != key_ || !is_lit()) return draw();
  if (scrolls_left_ > 0) {
    --scrolls_left_;
    ImGui::SetScrollFromPosY(ImGui::GetCursorScreenPos().y - ImGui::GetWindowPos().y, 0.3f);
  }
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  draw();
  const ImVec2 end{corner.x + width,
                   ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y};
  const auto opacity = static_cast<ImU32>(255 * std::min(1.0, dark_at_ - ImGui::GetTime()));
  const ImU32 tint = (color::accent & ~IM_COL32_A_MASK) | opacity << IM_COL32_A_SHIFT;
  canvas().AddRect(corner - ImVec2(px(5), px(3)), end + ImVec2(px(2), px(3)), tint, px(6), 0,
                   px(2));
}

}  // namespace motes

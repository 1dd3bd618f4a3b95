#include "app/panels/progress_card.hpp"

namespace motes {

void draw_progress(Darkroom& darkroom, ui::Rect stage) {
  using namespace ui;
  const auto progress = darkroom.progress();
  if (!progress) return;
  begin_card("progress", {stage.max.x - px(12), stage.min.y + px(12)}, {1, 0});
  text(progress->title);
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, color::accent);
  ImGui::ProgressBar(static_cast<float>(progress->share), {px(200), 0});
  ImGui::PopStyleColor();
  ImGui::SameLine();
  if (ImGui::Button("Cancel")) darkroom.cancel();
  ImGui::End();
}

}  // namespace motes

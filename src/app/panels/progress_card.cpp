#include "app/panels/progress_card.hpp"

namespace motes {

void draw_progress(RenderQueue& render_queue, ui::Rect viewport) {
  using namespace ui;
  const auto progress = render_queue.progress();
  if (!progress) return;
  begin_card("progress", {viewport.max.x - px(12), viewport.min.y + px(12)}, {1, 0});
  text(progress->title);
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, color::accent);
  ImGui::ProgressBar(static_cast<float>(progress->share), {px(200), 0});
  ImGui::PopStyleColor();
  ImGui::SameLine();
  if (ImGui::Button("Cancel")) render_queue.cancel();
  ImGui::End();
}

}  // namespace motes

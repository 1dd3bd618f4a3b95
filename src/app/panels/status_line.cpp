#include "app/panels/status_line.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace motes {

void StatusLine::count_frame(const Session& session, const FrameTimes& times) {
  running_.time = std::chrono::duration<double>(std::chrono::steady_clock::now() - opened_).count();
  running_.steps = static_cast<double>(session.status().steps_taken);
  running_.stepping = session.status().stepping_seconds;
  ++running_.frames;
  running_.spent = {running_.spent.world + times.world, running_.spent.panels + times.panels,
                    running_.spent.display + times.display};
  const bool slow_step_pending = running_.steps == start_.steps && running_.time - start_.time < 10;
  if (running_.time - start_.time < 0.5 || slow_step_pending) return;
  last_ = {running_.time - start_.time, running_.frames, running_.steps - start_.steps,
           running_.stepping - start_.stepping, running_.spent};
  running_.frames = 0;
  running_.spent = {};
  start_ = running_;
}

void StatusLine::draw(Session& session, const Viewport& viewport, ui::Rect place) const {
  using namespace ui;
  begin_bar("status line", place, {px(14), px(6)}, ImGuiWindowFlags_NoScrollbar);
  {
    const ScopedFont small(Font::small);
    // Items that a narrow window has no room for are left out.
    const auto item = [](const std::string& words, float width, ImU32 tint = color::dim) {
      if (ImGui::CalcTextSize(words.c_str()).x > ImGui::GetContentRegionAvail().x + 1) return;
      const float left = ImGui::GetCursorPosX();
      text(words, tint);
      ImGui::SameLine();
      ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX() + px(8), left + px(width)));
    };
    item(with_commas(session.frame().count) + " particles", 112, color::soft);
    item("step " + with_commas(session.frame().step), 84);
    if (!session.player().playing()) {
      item("Paused", 0, color::accent);
    } else if (last_.steps > 0) {
      const double rate = last_.steps / last_.time;
      item(fmt::format("{:.{}f} steps/s", rate, rate < 10 ? 1 : 0), 76);
      item(fmt::format("{:.0f} frames/s", last_.frames / last_.time), 84);
      const auto each_frame = [&](double seconds) { return 1000 * seconds / last_.frames; };
      item(fmt::format("step {:.1f}  ·  draw {:.1f}  ·  panels {:.1f} ms",
                       1000 * last_.stepping / last_.steps,
                       each_frame(last_.spent.world + last_.spent.display),
                       each_frame(last_.spent.panels)),
           230);
    }
    std::string backend = name_of(session.status().backend);
    if (session.status().backend != Backend::reference) backend = backend == "cpu" ? "CPU" : "GPU";
    backend += ": " + session.status().device_label;
    const float backend_left = place.size().x - px(14) - ImGui::CalcTextSize(backend.c_str()).x;

    const std::vector<Tool> tools = Viewport::tools_of(session.model());
    const std::string& hint = tools[std::min(viewport.tool, tools.size() - 1)].help;
    if (const float room = backend_left - ImGui::GetCursorPosX() - px(20); room > px(80))
      item(fitted(hint, room), 0, color::soft);
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), backend_left));
    item(backend, 0);
    ImGui::NewLine();
  }
  ImGui::End();
}

}  // namespace motes

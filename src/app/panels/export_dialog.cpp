#include "app/panels/export_dialog.hpp"

#include <fmt/core.h>

#include "app/panels/settings_rows.hpp"
#include "app/session/wording.hpp"
#include "core/text.hpp"

namespace motes {
namespace {

using namespace ui;

void heading(const char* title, const char* line) {
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::Spacing();
  {
    const ScopedFont bold(Font::bold);
    text(title);
  }
  ImGui::SameLine(0, px(10));
  paragraph(line);
}

}  // namespace

void ExportDialog::edit_stretch(const Session& session, const Settings& settings,
                                TimelineStrip& timeline) {
  const History::Outline& outline = session.status().timeline;
  const Range whole{static_cast<double>(outline.first), static_cast<double>(outline.end)};
  StepRange stretch = timeline.stretch(session);
  const auto edit_end = [&](const char* key, const char* label, std::uint64_t& step,
                            double initial) {
    const Param param{.key = key,
                      .label = label,
                      .kind = Kind::integer,
                      .limits = whole,
                      .slider = whole,
                      .help = "Shift+drag on the timeline picks the stretch too."};
    const auto value = editor_.edit(param, static_cast<double>(step), initial);
    if (!value || !value->is_number()) return;
    step = static_cast<std::uint64_t>(std::clamp(value->number(), whole.min, whole.max));
    timeline.pick(stretch);
  };
  edit_end("from", "From step", stretch.from, whole.min);
  edit_end("to", "To step", stretch.to, whole.max);
  stretch = timeline.stretch(session);
  const std::uint64_t frames =
      (stretch.to - stretch.from) / static_cast<std::uint64_t>(settings["video_every"].number());
  const int fps = std::min(settings["video_fps"].integer(),
                           settings["video_format"].text() == "gif" ? max_gif_fps : INT_MAX);
  ImGui::AlignTextToFramePadding();
  text(fmt::format("{} frames, {}", with_commas(frames),
                   clock_text(static_cast<double>(frames) / fps)),
       color::dim);
}

void ExportDialog::draw(Session& session, Settings& settings, Captures& captures,
                        TimelineStrip& timeline) {
  if (shown && !ImGui::IsPopupOpen("export")) ImGui::OpenPopup("export");
  const bool menu_was_open = GImGui->OpenPopupStack.Size > 1 || ImGui::IsAnyItemActive();
  if (!begin_dialog("export", "Pictures and videos", px(540))) return;
  const auto right_align = [](float width) {
    ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - px(width));
  };
  heading("Picture", "Drop one on the window to reopen it.");
  edit_settings(editor_, session, settings, "Picture");
  right_align(150);
  if (primary_button("Take a picture", px(150))) {
    captures.take_screenshot();
    shown = false;
  }
  tooltip("These settings also hold for the camera button.", "", "F12");

  heading("Video", "Render what has happened, or record from now on.");
  edit_settings(editor_, session, settings, "Video");
  edit_stretch(session, settings, timeline);
  if (ImGui::GetWindowWidth() >= px(500)) ImGui::SameLine();
  right_align(276);
  if (ImGui::Button(captures.recorder().recording() ? "Stop recording" : "Record live",
                    {px(120), 0})) {
    captures.toggle_recording();
    shown = false;
  }
  tooltip("Records what plays from now on, with your pans and zooms.", "", "Shift+F12");
  ImGui::SameLine();
  const StepRange stretch = timeline.stretch(session);
  ImGui::BeginDisabled(stretch.from == stretch.to);
  if (primary_button("Render the stretch", px(150))) {
    captures.render_video(stretch);
    shown = false;
  }
  ImGui::EndDisabled();

  ImGui::Spacing();
  ImGui::Separator();
  ImGui::Spacing();
  ImGui::AlignTextToFramePadding();
  text(fitted("Files go to " + captures.folder().string(),
              ImGui::GetContentRegionAvail().x - px(110)),
       color::dim);
  ImGui::SameLine();
  right_align(96);
  if (ImGui::Button("Close", {px(96), 0}) || (escape_pressed() && !menu_was_open)) shown = false;
  if (!shown) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace motes

#include "app/panels/export_dialog.hpp"

#include <fmt/core.h>

#include <cmath>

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

std::string pixels_text(Size size) { return fmt::format("{} × {}", size.width, size.height); }

/// Says what will become of the sound, and offers to make the video as long as it is.
void draw_sound_row(const Session& session, const Settings& settings, const Sound* sound,
                    TimelineStrip& timeline) {
  if (session.status().automation->signals.sound.empty()) return;
  if (sound == nullptr)
    return text("The video will be silent, since no sound file is open.", color::caution);
  const int rate = session.model().info().steps_per_second;
  if (ImGui::Button("As long as the sound"))
    timeline.pick({0, static_cast<std::uint64_t>(std::llround(sound->seconds() * rate))});
  tooltip("It also renders the steps that have not been played yet.");
  const std::string& format = settings["video_format"].text();
  const double speed = settings["video_fps"].number() * settings["video_every"].number() /
                       settings["video_slow"].number() / rate;
  if (format != "mp4" && format != "webm") {
    ImGui::SameLine(0, px(10));
    text("Only MP4 and WebM have sound.", color::caution);
  } else if (speed != 1) {
    ImGui::SameLine(0, px(10));
    text(fmt::format("It will play at {:.3g} times its speed.", speed), color::caution);
  }
}

/// Whoever changes the frame rate of a video that played at the scene's own pace wants it to go on
/// doing so.
void keep_pace(Settings& settings, int fps_before, int steps_per_second) {
  const int fps = settings["video_fps"].integer();
  if (fps != fps_before && steps_per_second % fps == 0 &&
      fps_before * settings["video_every"].integer() == steps_per_second)
    settings.set("video_every", steps_per_second / fps);
}

void draw_length(const Settings& settings, StepRange stretch, Size size) {
  const auto setting = [&](const char* key) {
    return static_cast<std::uint64_t>(settings[key].number());
  };
  std::uint64_t frames =
      (stretch.to - stretch.from) * setting("video_slow") / setting("video_every");
  frames -= std::min(frames, setting("video_loop"));
  const int fps = std::min(settings["video_fps"].integer(),
                           settings["video_format"].text() == "gif" ? max_gif_fps : INT_MAX);
  ImGui::AlignTextToFramePadding();
  text(clock_text(static_cast<double>(frames) / fps) + " at " + pixels_text(size), color::dim);
  tooltip(with_commas(frames) + " frames");
}

}  // namespace

void ExportDialog::edit_frame(Session& session) {
  const Param& frame = session.params().declaration("view.frame");
  if (const auto value = editor_.edit(frame, session.params()[frame.key], frame.initial))
    session.set({{frame.key, *value}});
}

void ExportDialog::edit_stretch(const Session& session, TimelineStrip& timeline) {
  const History::Outline& outline = session.status().timeline;
  const Range whole{static_cast<double>(outline.first),
                    static_cast<double>(TimelineStrip::last_step_to_render(session))};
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
  edit_end("to", "To step", stretch.to, static_cast<double>(outline.end));
}

void ExportDialog::draw(Session& session, Settings& settings, Captures& captures,
                        TimelineStrip& timeline) {
  if (shown && !ImGui::IsPopupOpen("export")) ImGui::OpenPopup("export");
  const bool menu_was_open = GImGui->OpenPopupStack.Size > 1 || ImGui::IsAnyItemActive();
  if (!begin_dialog("export", "Pictures and videos", px(540))) return;
  const auto right_align = [](float width) {
    ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - px(width));
  };
  edit_frame(session);
  heading("Picture", "Drop one on the window to reopen it.");
  edit_settings(editor_, session, settings, "Picture");
  ImGui::AlignTextToFramePadding();
  text(pixels_text(captures.size_of("picture")), color::dim);
  ImGui::SameLine();
  right_align(150);
  if (primary_button("Take a picture", px(150))) {
    captures.take_screenshot();
    shown = false;
  }
  tooltip("These settings also hold for the camera button.", "", "F12");

  heading("Video", "Render what has happened, or record from now on.");
  const int fps_before = settings["video_fps"].integer();
  edit_settings(editor_, session, settings, "Video");
  keep_pace(settings, fps_before, session.model().info().steps_per_second);
  edit_settings(editor_, session, settings, "Rendering");
  edit_stretch(session, timeline);
  draw_sound_row(session, settings, captures.sound().get(), timeline);
  const StepRange stretch = timeline.stretch(session);
  draw_length(settings, stretch, captures.size_of("video"));
  if (ImGui::GetWindowWidth() >= px(500)) ImGui::SameLine();
  right_align(276);
  if (ImGui::Button(captures.recorder().recording() ? "Stop recording" : "Record live",
                    {px(120), 0})) {
    captures.toggle_recording();
    shown = false;
  }
  tooltip("Records what plays from now on, with your pans and zooms.", "", "Shift+F12");
  ImGui::SameLine();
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

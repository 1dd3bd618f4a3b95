#include "app/panels/timeline_strip.hpp"

#include "app/live/time_axis.hpp"
#include "app/session/wording.hpp"
#include "app/ui/icons.hpp"
#include "core/events.hpp"
#include "core/text.hpp"

namespace motes {
namespace {

using namespace ui;

/// A short run fills only part of the track, so that its first marks do not race along it.
constexpr std::uint64_t min_track_seconds = 20;

std::uint64_t steps_per_second(const Session& session) {
  return static_cast<std::uint64_t>(session.model().info().steps_per_second);
}

std::string time_of(const Session& session, std::uint64_t step) {
  return clock_text(static_cast<double>(step) / static_cast<double>(steps_per_second(session)));
}

}  // namespace

struct TimelineStrip::Track {
  float left;
  float width;
  std::uint64_t first;
  std::uint64_t end;
  std::uint64_t span;

  float x_of(std::uint64_t step) const {
    return left + width * static_cast<float>(
                              static_cast<double>(std::clamp(step, first, first + span) - first) /
                              static_cast<double>(span));
  }
  std::uint64_t step_at(float x) const {
    const double share = std::clamp((x - left) / width, 0.0f, 1.0f);
    return std::min(
        end, first + static_cast<std::uint64_t>(std::round(share * static_cast<double>(span))));
  }
};

std::uint64_t TimelineStrip::position(const Session& session) const {
  return wanted_.value_or(session.status().seeking.value_or(session.frame().step));
}

StepRange TimelineStrip::stretch(const Session& session) const {
  const History::Outline& timeline = session.status().timeline;
  const StepRange wanted = picked_.value_or(StepRange{timeline.first, timeline.end});
  const std::uint64_t from = std::clamp(wanted.from, timeline.first, timeline.end);
  return {from, std::clamp(wanted.to, from, last_step_to_render(session))};
}

std::uint64_t TimelineStrip::last_step_to_render(const Session& session) {
  const StepSeries<SoundLevels>& heard = session.status().automation->signals.sound;
  return std::max(session.status().timeline.end, heard.empty() ? 0 : heard.back().step);
}

void TimelineStrip::update(const Session& session) {
  const bool cut_off = picked_ && session.status().timeline.end < picked_->from;
  if (opened_count_ != session.opened_count() || cut_off) picked_.reset();
  opened_count_ = session.opened_count();
  if (!dragging_ && session.status().all_jobs_done && !session.new_frames().empty())
    wanted_.reset();
  dragging_ = false;  // Drawing sets it again, unless the strip has been hidden in mid-drag.
}

void TimelineStrip::jump(Session& session, int seconds) {
  const History::Outline& timeline = session.status().timeline;
  const std::uint64_t from = position(session);
  const std::uint64_t by =
      steps_per_second(session) * static_cast<std::uint64_t>(std::abs(seconds));
  wanted_ =
      std::clamp(seconds > 0 ? from + by : from - std::min(from, by), timeline.first, timeline.end);
  session.seek(*wanted_, true);
}

void TimelineStrip::drag(Session& session, const Track& track) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
    const std::uint64_t step = track.step_at(io.MousePos.x);
    if (ImGui::IsItemActivated()) anchor_ = io.KeyShift ? std::optional(step) : std::nullopt;
    if (anchor_) {
      picked_ = StepRange{std::min(*anchor_, step), std::max(*anchor_, step)};
      if (step == anchor_) picked_.reset();
    }
    if (wanted_ != step) session.seek(step, false);
    wanted_ = step;
  } else if (ImGui::IsItemDeactivated() && wanted_) {
    session.seek(*wanted_, true);
  }
  dragging_ = ImGui::IsItemActive();
}

void TimelineStrip::draw_track(Session& session, float width) {
  const History::Outline& timeline = session.status().timeline;
  ImGui::InvisibleButton("track", {width, px(30)});
  const Track track{
      ImGui::GetItemRectMin().x + px(8), std::max(1.0f, width - px(16)), timeline.first,
      timeline.end,
      std::max(timeline.end - timeline.first, min_track_seconds * steps_per_second(session))};
  drag(session, track);

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float middle = ImGui::GetItemRectMin().y + px(17);
  const auto bar = [&](std::uint64_t from, std::uint64_t to, float top, float bottom, ImU32 tint) {
    canvas.AddRectFilled({track.x_of(from) - px(1), middle + px(top)},
                         {track.x_of(to) + px(2), middle + px(bottom)}, tint, px(2));
  };
  if (picked_) bar(stretch(session).from, stretch(session).to, -14, 10, color::accent_wash);
  draw_heard(
      session.status().automation->signals.sound,
      {track.left, track.width, static_cast<double>(track.first), static_cast<double>(track.span)},
      middle - px(11), middle + px(11), color::sound);
  bar(track.first, track.first + track.span, -2, 2, color::field);
  bar(track.first, track.end, -2, 2, color::dim);
  bar(track.first, session.frame().step, -2, 2, color::accent);

  const float pointer = ImGui::GetIO().MousePos.x;
  std::vector<std::string> pointed;
  const auto mark = [&](std::uint64_t first, std::uint64_t last, ImU32 tint, const auto& label) {
    bar(first, last, -12, -6, tint);
    if (pointed.size() < 5 && pointer > track.x_of(first) - px(4) &&
        pointer < track.x_of(last) + px(5))
      pointed.push_back(label());
  };
  for (const TimelineMark& each : *timeline.marks)
    mark(each.first, each.last, each.is_stroke ? color::stroke : color::good,
         [&] { return each.label; });
  float free_from = 0;  // One mark for each pixel is enough, however many events there are.
  for (const Event& event :
       events_between(session.scene(), track.first, track.first + track.span + 1)) {
    if (track.x_of(event.step) < free_from) continue;
    free_from = track.x_of(event.step) + 1;
    mark(event.step, event.step, color::caution,
         [&] { return event_text(event, session.params()); });
  }
  canvas.AddCircleFilled({track.x_of(position(session)), middle},
                         px(ImGui::IsItemHovered() ? 7 : 6), color::text);
  if (!ImGui::IsItemHovered()) return;
  const std::uint64_t step = track.step_at(pointer);
  tooltip(time_of(session, step) + "  ·  step " + with_commas(step), joined(pointed),
          "Drag to go back. Shift+drag picks a stretch for a video.");
}

std::optional<Action> TimelineStrip::draw(Session& session, const Recorder& recorder,
                                          bool plots_shown, bool lanes_shown, Rect place) {
  const History::Outline& timeline = session.status().timeline;
  std::optional<Action> pressed;
  const auto button = [&](const char* icon, Action action, bool selected = false,
                          const std::string& caption = "") {
    if (icon_button(icon, selected, 30, caption)) pressed = action;
    tooltip(info_of(action).title, "", info_of(action).keys);
    ImGui::SameLine();
  };
  const auto arrow_button = [&](const char* icon, Action action,
                                const std::optional<std::string>& what) {
    ImGui::BeginDisabled(!what);
    if (icon_button(icon)) pressed = action;
    tooltip(info_of(action).title, what.value_or(""), info_of(action).keys);
    ImGui::EndDisabled();
    ImGui::SameLine();
  };
  begin_bar("timeline", place, {px(10), px(6)}, ImGuiWindowFlags_NoScrollbar);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), 0});
  arrow_button(icon::reset, Action::undo, timeline.undo);
  arrow_button(icon::redo, Action::redo, timeline.redo);
  const bool narrow = place.size().x < px(560);
  const float clock_width = px(narrow ? 54 : 122);
  const float right_part = clock_width + px(narrow ? 150 : 222) + px(recorder.recording() ? 60 : 0);
  draw_track(session, std::max(px(40), place.size().x - ImGui::GetCursorPosX() - right_part));

  ImGui::SameLine(0, px(6));
  const float after_clock = ImGui::GetCursorPosX() + clock_width;
  const bool in_past = session.frame().step < timeline.end;
  {
    const ScopedFont small(Font::small);
    std::string clock = time_of(session, position(session));
    if (!narrow && session.status().seeking) {
      clock = "Going to " + clock;
    } else if (!narrow && in_past) {
      clock += " of " + time_of(session, timeline.end);
    }
    canvas().AddText(ImGui::GetCursorScreenPos() + ImVec2(0, px(9)),
                     in_past ? color::text : color::dim, clock.c_str());
  }
  ImGui::SetCursorPosX(after_clock);
  button(icon::lanes, Action::lanes, lanes_shown);
  button(icon::plots, Action::plots, plots_shown);
  button(recorder.recording() ? icon::stop : icon::record, Action::record, recorder.recording(),
         recorder.recording() ? clock_text(recorder.seconds()) : "");
  button(icon::video, Action::export_media, picked_.has_value(), narrow ? "" : "Export…");
  ImGui::PopStyleVar();
  ImGui::End();
  return pressed;
}

}  // namespace motes

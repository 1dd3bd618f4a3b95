#include "app/live/lanes.hpp"

#include <fmt/core.h>

#include "app/live/path_slider.hpp"
#include "app/session/wording.hpp"
#include "core/text.hpp"
#include "tracks/camera_path.hpp"
#include "tracks/keyframes.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr float lane_label_width = 170;
constexpr float lane_height = 26;
constexpr float ruler_height = 38;
constexpr float min_visible_lanes = 4;
constexpr float max_share_of_window = 0.28f;
constexpr float key_radius = 6;
constexpr float snap_distance = 4;
constexpr float min_tick_distance = 70;
constexpr double min_axis_seconds = 20;
constexpr double axis_zoom_per_notch = 1.3;
const char* const key_menu_id = "key menu";

/// The seconds from one label of the ruler to the next.
double tick_seconds(double pixels_per_second) {
  for (const double seconds : {0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0}) {
    if (seconds * pixels_per_second >= px(min_tick_distance)) return seconds;
  }
  return 600 * std::ceil(px(min_tick_distance) / pixels_per_second / 600);
}

Rect next_lane_row() {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  return {corner, corner + ImVec2(ImGui::GetContentRegionAvail().x, px(lane_height))};
}

}  // namespace

float Lanes::height() const {
  const bool has_moves = !session_.status().automation->signals.camera.empty();
  const auto wanted = static_cast<float>(lanes_.size() + (has_moves ? 1 : 0));
  const float room = max_share_of_window * ImGui::GetIO().DisplaySize.y - px(ruler_height);
  const float visible = std::min(wanted, std::floor(room / px(lane_height)));
  return ruler_height + lane_height * std::max(min_visible_lanes, visible) + 2;
}

void Lanes::collect_lanes() {
  if (shown_scene_ == session_.status().scene) return;
  const std::shared_ptr<const Scene> before = std::exchange(shown_scene_, session_.status().scene);
  if (before && before->model == shown_scene_->model && before->tracks == shown_scene_->tracks)
    return;
  lanes_.clear();
  for (const Track& track : shown_scene_->tracks) {
    const bool is_camera = is_camera_key(track.key) && track.formula.empty();
    try {
      CompiledTrack compiled = checked_track(track, session_.model(), session_.params());
      if (const auto camera = std::ranges::find(lanes_, true, &Lane::is_camera);
          is_camera && camera != lanes_.end()) {
        camera->tracks.push_back(std::move(compiled));
        continue;
      }
      lanes_.push_back({is_camera ? "Camera" : label_of_path(session_.params(), track.key),
                        {std::move(compiled)},
                        is_camera});
      if (before && find_track(before->tracks, track.key) == nullptr) newest_lane_ = track.key;
    } catch (const InputError&) {
      continue;  // It rests until its key is back.
    }
  }
}

std::uint64_t Lanes::last_step_of_interest() const {
  const Player::Status& status = session_.status();
  std::uint64_t last = status.timeline.end;
  if (const auto& heard = status.automation->signals.sound; !heard.empty())
    last = std::max(last, heard.back().step);
  for (const Track& track : status.scene->tracks) {
    if (!track.keys.empty()) last = std::max(last, track.keys.back().step);
  }
  return last;
}

/// It shows the whole take, unless the wheel has zoomed in, and never moves under a drag.
void Lanes::lay_out_axis(Rect place) {
  axis_.left = place.min.x + px(lane_label_width);
  axis_.width = std::max(px(20), place.max.x - px(24) - axis_.left);
  if (wanted_ || dragged_to_) return;
  const double rate = session_.model().info().steps_per_second;
  const auto first = static_cast<double>(session_.status().timeline.first);
  const double whole = std::max(min_axis_seconds * rate,
                                1.05 * (static_cast<double>(last_step_of_interest()) - first));
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseWheel != 0 && ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) &&
      (io.KeyCtrl || io.MousePos.y < place.min.y + px(ruler_height))) {
    const double share = std::clamp((io.MousePos.x - axis_.left) / axis_.width, 0.0f, 1.0f);
    const double span = std::max(rate, axis_.span / std::pow(axis_zoom_per_notch, io.MouseWheel));
    axis_.first += share * (axis_.span - span);
    axis_.span = span;
    is_zoomed_ = true;
  }
  is_zoomed_ = is_zoomed_ && axis_.span < whole;
  if (!is_zoomed_) axis_.span = whole;
  // Zoomed in, it turns the page when the scene plays past its edge.
  const auto now = static_cast<double>(session_.frame().step);
  if (session_.player().playing() && (now < axis_.first || now > axis_.first + axis_.span))
    axis_.first = now;
  axis_.first = std::clamp(axis_.first, first, first + whole - axis_.span);
}

void Lanes::draw(Rect place) {
  collect_lanes();
  begin_bar("lanes", place, {0, 0},
            ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  lay_out_axis(place);
  draw_ruler({place.min, {place.max.x, place.min.y + px(ruler_height)}});
  ImGui::SetCursorScreenPos(place.min + ImVec2(0, px(ruler_height)));
  ImGui::BeginChild("tracks", {0, 0}, false, ImGuiWindowFlags_NoBackground);
  draw_recorded_camera();
  for (const Lane& lane : lanes_) draw_lane(lane);
  if (lanes_.empty()) {
    const Rect row = next_lane_row();
    put_text(
        "Click the ◇ beside a slider to set a key, or its name for a wave or to follow the sound.",
        {{axis_.left + px(10), row.min.y}, row.max}, 0, color::dim);
  }
  const float now = axis_.x_of(wanted_.value_or(session_.frame().step));
  if (now >= axis_.left && now <= axis_.left + axis_.width) {
    canvas().PushClipRect(place.min, place.max);
    canvas().AddLine({now, place.min.y}, {now, place.max.y}, color::accent, px(3) / 2);
    canvas().PopClipRect();
  }
  ImGui::PopStyleVar();
  draw_key_menu();
  ImGui::EndChild();
  ImGui::End();
}

void Lanes::draw_ruler(Rect row) {
  const Player::Status& status = session_.status();
  const double rate = session_.model().info().steps_per_second;
  const Rect area{{axis_.left, row.min.y}, {axis_.left + axis_.width, row.max.y}};
  ImGui::SetCursorScreenPos(area.min - ImVec2(px(8), 0));
  ImGui::InvisibleButton("ruler", area.size() + ImVec2(px(16), 0));
  const std::uint64_t pointed = snapped_step(ImGui::GetIO().MousePos.x);
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
    if (wanted_ != pointed) session_.seek(pointed, false);
    wanted_ = pointed;
  } else if (wanted_) {
    go_to(*std::exchange(wanted_, std::nullopt));
  }
  if (ImGui::IsItemHovered()) {
    tooltip(clock_text(static_cast<double>(pointed) / rate) + "  ·  step " + with_commas(pointed),
            "",
            "Click to go there, even beyond what has been played. Shift keeps it from snapping to "
            "keys and beats. The wheel zooms.");
  }

  canvas().AddRectFilled(
      area.min, {std::clamp(axis_.x_of(status.timeline.end), area.min.x, area.max.x), area.max.y},
      color::raised);
  draw_heard(status.automation->signals.sound, axis_, area.min.y + px(15), area.max.y - px(1),
             color::sound);
  const ScopedFont small(Font::small);
  const double tick = tick_seconds(rate * axis_.width / axis_.span);
  for (auto i = static_cast<std::uint64_t>(std::ceil(axis_.first / rate / tick));; ++i) {
    const double seconds = static_cast<double>(i) * tick;
    const float x = axis_.x_of(static_cast<std::uint64_t>(std::llround(seconds * rate)));
    if (x > area.max.x - px(30)) break;
    canvas().AddLine({x, area.min.y}, {x, area.min.y + px(12)}, color::faint);
    canvas().AddText({x + px(4), area.min.y}, color::dim, clock_text(seconds).c_str());
  }
  put_text("Step " + with_commas(session_.frame().step), inset(row, px(18)), 0, color::dim);
}

/// The step at a place on the axis, or that of a key, a beat or a whole second nearby.
std::uint64_t Lanes::snapped_step(float x) const {
  x = std::clamp(x, axis_.left, axis_.left + axis_.width);
  const std::uint64_t pointed = axis_.step_at(x);
  if (ImGui::GetIO().KeyShift) return pointed;
  const std::uint64_t first = axis_.step_at(x - px(snap_distance));
  const std::uint64_t last = axis_.step_at(x + px(snap_distance));
  for (const Track& track : session_.scene().tracks) {
    const auto key = std::ranges::lower_bound(track.keys, first, {}, &Keyframe::step);
    if (key != track.keys.end() && key->step <= last) return key->step;
  }
  const auto rate = static_cast<std::uint64_t>(session_.model().info().steps_per_second);
  if (first == 0) return 0;
  const StepSeries<SoundLevels>& heard = session_.status().automation->signals.sound;
  for (std::size_t i = heard.count_until(first - 1); i < heard.count_until(last); ++i) {
    if (static_cast<float>(heard[i].value.back()) == full_sound_level) return heard[i].step;
  }
  const std::uint64_t second = (pointed + rate / 2) / rate * rate;
  return second >= first && second <= last ? second : pointed;
}

void Lanes::go_to(std::uint64_t step) {
  session_.seek(step, true);
  if (step > session_.status().timeline.end)
    session_.player().post([step](History& history) { history.run_to(step); });
}

void Lanes::draw_recorded_camera() {
  const CameraPath& path = session_.status().automation->signals.camera;
  if (path.empty()) return;
  const bool is_overridden = std::ranges::any_of(lanes_, &Lane::is_camera);
  const Rect row = next_lane_row();
  ImGui::InvisibleButton("recorded camera", row.size());
  tooltip("Your pans, zooms and orbits",
          is_overridden ? "The camera's keys count instead."
                        : "Videos use them. The Camera menu smooths, replaces or clears them.");
  put_text("Camera moves", inset(row, px(18)), 0, is_overridden ? color::faint : color::soft);
  const float pitch = px(2);
  for (int bar = 0; bar < static_cast<int>(axis_.width / pitch); ++bar) {
    const float x = axis_.left + pitch * static_cast<float>(bar);
    if (pose_at(path, axis_.step_at(x)) == pose_at(path, axis_.step_at(x + pitch) + 1)) continue;
    canvas().AddRectFilled({x, row.min.y + px(10)}, {x + pitch, row.max.y - px(10)},
                           is_overridden ? color::faint : color::stroke);
  }
}

void Lanes::draw_lane(const Lane& lane) {
  const Rect row = next_lane_row();
  if (newest_lane_ == lane.id()) {
    ImGui::SetScrollFromPosY(row.max.y - ImGui::GetWindowPos().y, 1);
    newest_lane_.reset();
  }
  if (!ImGui::IsRectVisible(row.min, row.max)) return ImGui::Dummy(row.size());
  ImGui::PushID(lane.id().c_str());
  const Track& track = lane.tracks.front().track();
  canvas().AddLine(row.min, {row.max.x, row.min.y}, color::line);
  if (ImGui::InvisibleButton("label", {px(lane_label_width - 10), row.size().y}) && !lane.is_camera)
    controls_.open_menu(track.key);
  put_text(fitted(lane.label, px(lane_label_width - 30)), inset(last_item(), px(18)), 0,
           ImGui::IsItemHovered() ? color::text : color::soft);
  tooltip(lane.label, track.formula,
          lane.is_camera ? "" : "Click for its formula, or to remove it.");

  const Rect area{{axis_.left, row.min.y}, {axis_.left + axis_.width, row.max.y}};
  draw_curve(lane.tracks.front(), area);
  draw_keys(lane, area);
  ImGui::SetCursorScreenPos(area.min);
  ImGui::InvisibleButton("lane", area.size());
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0))
    add_key(lane, snapped_step(ImGui::GetIO().MousePos.x));
  if (ImGui::IsItemActivated()) selected_.reset();
  tooltip(lane.label, track.formula, "Double-click to add a key.");
  ImGui::SetCursorScreenPos({row.min.x, row.max.y});
  ImGui::Dummy({0, 0});
  ImGui::PopID();
}

void Lanes::draw_curve(const CompiledTrack& compiled, Rect area) const {
  const Automation& automation = *session_.status().automation;
  const std::string& key = compiled.track().key;
  const auto timed = std::ranges::find_if(automation.tracks, [&](const TimedTrack& each) {
    return each.is_current() && each.track.key == key;
  });
  if (timed == automation.tracks.end() || find_value(session_.params(), key) == nullptr) return;
  const float start = std::max(area.min.x, axis_.x_of(timed->from));
  const float middle = (area.min.y + area.max.y) / 2;
  const Value base = session_.undriven_value(key);
  const bool is_color = compiled.param().kind == Kind::color;
  if (!base.is_number() && !is_color) {
    if (start < area.max.x) canvas().AddLine({start, middle}, {area.max.x, middle}, color::faint);
    return;
  }
  const float pitch = px(is_color ? 4 : 2);
  std::vector<ImVec2> points;
  for (int i = 0; i < static_cast<int>((area.max.x - start) / pitch); ++i) {
    const float x = start + pitch * static_cast<float>(i);
    const Value value = compiled.value_at(axis_.step_at(x), base, automation.signals);
    if (is_color) {
      canvas().AddRectFilled({x, middle - px(5)}, {x + pitch, middle + px(5)},
                             packed(color_of(value)));
    } else {
      points.emplace_back(x, value.real());
    }
  }
  if (points.size() < 2) return;
  const auto [low, high] = std::ranges::minmax(points, {}, &ImVec2::y);
  for (ImVec2& point : points) {
    const float share = high.y > low.y ? (point.y - low.y) / (high.y - low.y) : 0.5f;
    point.y = middle + (0.5f - share) * (area.size().y - px(8));
  }
  canvas().AddPolyline(points.data(), static_cast<int>(points.size()), IM_COL32(170, 130, 72, 255),
                       0, px(1));
}

void Lanes::draw_keys(const Lane& lane, Rect area) {
  const CompiledTrack& first = lane.tracks.front();
  const float middle = (area.min.y + area.max.y) / 2;
  float free_from = area.min.x - 1;  // One key for each pixel is enough, however many there are.
  for (const Keyframe& key : first.track().keys) {
    const KeyPlace place{lane.id(), key.step};
    float x = axis_.x_of(key.step);
    if ((x < free_from && selected_ != place) || x < area.min.x - 1 || x > area.max.x + 1) continue;
    free_from = x + px(2);
    ImGui::SetCursorScreenPos({x - px(key_radius + 1), area.min.y});
    ImGui::PushID(static_cast<int>(key.step));
    ImGui::InvisibleButton("key", {px(2 * key_radius + 2), area.size().y});
    ImGui::PopID();
    if (ImGui::IsItemActivated() || ImGui::IsItemClicked(1)) selected_ = place;
    opens_key_menu_ = opens_key_menu_ || ImGui::IsItemClicked(1);
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, px(3))) {
      dragged_to_ = snapped_step(x + ImGui::GetMouseDragDelta(0, 0).x);
      x = axis_.x_of(*dragged_to_);
    } else if (ImGui::IsItemDeactivated() && dragged_to_) {
      edit_selected_key("Move a key", [&](Keyframe& moved) {
        moved.step = *dragged_to_;
        return true;
      });
      selected_ = {lane.id(), *dragged_to_};
    } else if (ImGui::IsItemDeactivated()) {
      go_to(key.step);
    }
    if (ImGui::IsItemHovered()) {
      tooltip(lane.is_camera ? lane.label : shown_value(first.param(), key.value),
              "At step " + with_commas(key.step),
              "Click to go there, drag to move it, and right-click to ease or delete it.");
    }
    const bool is_lit = selected_ == place || ImGui::IsItemHovered();
    draw_diamond({x, middle}, px(key_radius + 2), packed(color::window), true);
    draw_diamond({x, middle}, px(key_radius), is_lit ? color::text : color::caution, true);
  }
}

void Lanes::draw_key_menu() {
  if (!ImGui::IsMouseDown(0)) dragged_to_.reset();
  if (std::exchange(opens_key_menu_, false)) ImGui::OpenPopup(key_menu_id);
  ImGui::SetNextWindowSizeConstraints({px(230), 0}, {px(230), FLT_MAX});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(6), px(6)});
  const bool is_open = ImGui::BeginPopup(key_menu_id, ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!is_open) return;
  const Track* track = selected_ ? find_track(session_.scene().tracks, selected_->lane) : nullptr;
  const Keyframe* key = track != nullptr ? keyframe_at(*track, selected_.value().step) : nullptr;
  if (key == nullptr || escape_pressed()) {
    ImGui::CloseCurrentPopup();
    return ImGui::EndPopup();
  }
  for (const auto& [title, ease] : {std::pair{"Ease to the next key", Ease::smooth},
                                    {"Go there at one speed", Ease::linear},
                                    {"Hold, and then jump", Ease::hold}}) {
    if (!menu_row(title, key->ease.value_or(track->ease) == ease)) continue;
    edit_selected_key("Ease a key", [chosen = ease](Keyframe& eased) {
      eased.ease = chosen;
      return true;
    });
  }
  if (menu_row("Delete the key", false, "Delete")) delete_selected_key();
  ImGui::EndPopup();
}

void Lanes::delete_selected_key() {
  edit_selected_key("Remove a key", [](Keyframe&) { return false; });
}

void Lanes::edit_selected_key(const std::string& label,
                              const std::function<bool(Keyframe&)>& change) {
  if (!selected_) return;
  const auto lane = std::ranges::find(lanes_, selected_->lane, &Lane::id);
  if (lane == lanes_.end()) return;
  TrackEdit edit;
  for (const CompiledTrack& compiled : lane->tracks) {
    const Keyframe* old = keyframe_at(compiled.track(), selected_->step);
    if (old == nullptr) continue;
    Keyframe key = *old;
    Track& track = edit.tracks.emplace_back(compiled.track());
    std::erase(track.keys, key);
    if (change(key)) put_keyframe(track, std::move(key));
  }
  session_.edit_tracks(std::move(edit), label);
}

void Lanes::add_key(const Lane& lane, std::uint64_t step) {
  TrackEdit edit;
  for (const CompiledTrack& compiled : lane.tracks) {
    Track& track = edit.tracks.emplace_back(compiled.track());
    put_keyframe(track, {step, track.keys.empty() ? session_.undriven_value(track.key)
                                                  : keyed_value(track, compiled.param(), step)});
  }
  session_.edit_tracks(std::move(edit), "Key");
  selected_ = {lane.id(), step};
}

}  // namespace motes

#include "app/creatures/select_tool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "app/ui/icons.hpp"
#include "core/creatures/body.hpp"
#include "core/creatures/editing.hpp"
#include "core/creatures/picking.hpp"

namespace motes {
namespace {

using namespace ui;

// In pixels at the panels' usual scale.
constexpr float click_slack = 4;
constexpr float click_reach = 16;
constexpr float frame_margin = 7;
constexpr float handle_distance = 20;
constexpr float handle_reach = 11;
constexpr float lasso_spacing = 4;
constexpr float min_throw_speed = 500;  ///< Per second.

constexpr double throw_seconds = 0.1;
constexpr float snapped_turns = 1.0f / 24;

float pixels_between(ImVec2 a, ImVec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

bool is_over(Rect place, ImVec2 at) { return ImRect(place.min, place.max).Contains(at); }

float turns_about(ImVec2 center, ImVec2 at) {
  return std::atan2(center.y - at.y, at.x - center.x) / (2 * std::numbers::pi_v<float>);
}

/// Beyond the edge of a world that wraps but is not repeated, there is nothing to frame.
void clip_to_world(const WorldView& view) {
  const Drawing& drawing = view.frame.drawing;
  Rect clip = view.place;
  if (drawing.wraps && drawing.bounds && !drawing.tiles && !view.camera.is_3d) {
    const ImVec2 one = view.to_screen(drawing.bounds->min);
    const ImVec2 other = view.to_screen(drawing.bounds->max);
    clip = {ImMin(one, other), ImMax(one, other)};
  }
  canvas().PushClipRect(clip.min, clip.max, true);
}

}  // namespace

void SelectTool::update(const WorldView& view) {
  const std::vector<Outline> frames = frames_in(view);
  if (view.pressed && !was_pressed_ && ImGui::IsMouseClicked(0)) begin_drag(view, frames);
  was_pressed_ = view.pressed;
  if (is_dragging() && ImGui::IsMousePosValid()) continue_drag(view);
  if (is_dragging() && !view.pressed) end_drag(view);
  draw_selection(view, frames);
  if (is_dragging() && has_moved_) draw_drag(view);
}

std::vector<SelectTool::Outline> SelectTool::frames_in(const WorldView& view) const {
  const SelectedParticles::Shape* shape = selection_.shape();
  if (shape == nullptr || shape->count == 0) return {};
  const Domain domain = domain_of(view.frame.drawing);
  const Vec3 into_world = domain.wrapped(shape->centroid) - shape->centroid;
  ImRect around(FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX);
  for (const Vec3 point : shape->sample) around.Add(view.to_screen(point + into_world));
  around.Expand(px(frame_margin) + std::min(px(40), view.frame.drawing.sprites.radius *
                                                        view.camera.pixels_per_unit()));
  std::vector<Outline> frames;
  for (const Vec3 image : view.image_shifts()) {
    const Vec3 shift = into_world + image;
    const ImVec2 offset =
        view.to_screen(shape->centroid + shift) - view.to_screen(shape->centroid + into_world);
    const Rect frame{ImFloor(around.Min + offset), ImFloor(around.Max + offset)};
    const bool has_room_above = frame.min.y - px(2 * handle_distance) > view.place.min.y;
    const float handle_y =
        has_room_above ? frame.min.y - px(handle_distance) : frame.max.y + px(handle_distance);
    frames.push_back({frame, shift, {(frame.min.x + frame.max.x) / 2, handle_y}});
  }
  return frames;
}

void SelectTool::begin_drag(const WorldView& view, std::span<const Outline> frames) {
  using enum SelectedParticles::Combine;
  const ImGuiIO& io = ImGui::GetIO();
  drag_ = Drag::outline;
  has_moved_ = false;
  path_ = {io.MousePos};
  recent_.clear();
  moved_ = {};
  turned_ = 0;
  combine_ = io.KeyShift ? add : (io.KeyCtrl ? remove : replace);
  for (const Outline& each : frames) {
    const bool takes_handle = pixels_between(io.MousePos, each.handle) <= px(handle_reach);
    if (!takes_handle && (combine_ != replace || !is_over(each.frame, io.MousePos))) continue;
    drag_ = takes_handle ? Drag::rotate : Drag::move;
    pivot_ = selection_.shape()->centroid + each.shift;
    bounds_ = selection_.shape()->bounds;
    grip_ = view.to_world(io.MousePos, pivot_);
    return;
  }
}

void SelectTool::continue_drag(const WorldView& view) {
  const ImVec2 pointer = ImGui::GetIO().MousePos;
  has_moved_ = has_moved_ || pixels_between(pointer, path_.front()) > px(click_slack);
  if (path_.size() < 2 || pixels_between(pointer, path_.end()[-2]) > px(lasso_spacing))
    path_.push_back(pointer);
  path_.back() = pointer;
  recent_.emplace_back(ImGui::GetTime(), pointer);
  while (recent_.size() > 2 && recent_[1].first < ImGui::GetTime() - throw_seconds)
    recent_.pop_front();
  // Commands must not pile up behind a large world, but the last one must be sent.
  if (!has_moved_ || (view.pressed && session_.player().busy())) return;
  if (drag_ == Drag::move) move_to_pointer(view);
  if (drag_ == Drag::rotate) rotate_to_pointer(view);
}

void SelectTool::end_drag(const WorldView& view) {
  if (!has_moved_ && drag_ != Drag::rotate) select_creature(view);
  if (has_moved_ && drag_ == Drag::outline) select_outlined(view);
  if (has_moved_ && drag_ == Drag::move) throw_if_flicked(view);
  drag_ = Drag::none;
}

void SelectTool::move_to_pointer(const WorldView& view) {
  Vec3 way = view.to_world(path_.back(), pivot_) - grip_;
  way = way + shift_into(require_creature_host(session_.model()).closed_domain(view.frame.params),
                         {bounds_.min + way, bounds_.max + way});
  if (way != moved_) selection_.edit(EditSelection::Move{way - moved_});
  moved_ = way;
}

void SelectTool::rotate_to_pointer(const WorldView& view) {
  const ImVec2 center = view.to_screen(pivot_);
  float turns =
      std::remainder(turns_about(center, path_.back()) - turns_about(center, path_.front()), 1.0f);
  if (ImGui::GetIO().KeyShift) turns = std::round(turns / snapped_turns) * snapped_turns;
  if (turns != turned_) rotate(view.camera, turns - turned_);
  turned_ = turns;
}

void SelectTool::rotate(const Camera& camera, float turns) {
  const Vec3 axis = camera.is_3d ? camera.toward_eye() : Vec3{0, 0, 1};
  selection_.edit(EditSelection::Rotate{axis, camera.flipped ? -turns : turns});
}

void SelectTool::throw_if_flicked(const WorldView& view) {
  const auto [began, from] = recent_.front();
  const auto [ended, to] = recent_.back();
  const auto seconds = static_cast<float>(ended - began);
  if (!(pixels_between(from, to) > px(min_throw_speed) * seconds && seconds > 0)) return;
  const float velocities_per_second = static_cast<float>(session_.model().info().steps_per_second) *
                                      view.frame.drawing.sprites.trail_length;
  selection_.edit(EditSelection::Throw{(view.to_world(to, pivot_) - view.to_world(from, pivot_)) *
                                       (1 / (seconds * velocities_per_second))});
}

void SelectTool::select_creature(const WorldView& view) {
  const Drawing& drawing = view.frame.drawing;
  Brush brush = view.brush_of(px(click_reach));
  brush.radius += drawing.sprites.radius;
  selection_.select(
      [brush, radius = drawing.sprites.radius, domain = domain_of(drawing)](History& history) {
        const auto row = row_under(history.world().particles.read(), brush, radius, domain);
        return row ? creature_around(history.simulation().model(), history.world(), *row)
                   : ParticleIds();
      },
      combine_);
}

void SelectTool::select_outlined(const WorldView& view) {
  const Camera camera = view.camera;
  const auto project = [camera](Vec3 point) {
    const Pixel pixel = camera.pixel_of(point);
    return Vec3{pixel.x, pixel.y};
  };
  std::vector<Vec3> outline;
  for (const ImVec2 corner : drawn_outline()) {
    const Vec3 point = view.to_world(corner, camera.center);
    outline.push_back(camera.is_3d ? project(point) : point);
  }
  selection_.select(
      [=, domain = domain_of(view.frame.drawing)](History& history) {
        const Particles& particles = history.world().particles.read();
        return camera.is_3d ? ids_shown_inside(particles, outline, project)
                            : ids_inside(particles, outline, domain);
      },
      combine_);
}

std::vector<ImVec2> SelectTool::drawn_outline() const {
  if (uses_lasso) return path_;
  const ImVec2 from = path_.front();
  const ImVec2 to = path_.back();
  return {from, {to.x, from.y}, to, {from.x, to.y}};
}

void SelectTool::draw_selection(const WorldView& view, std::span<const Outline> frames) const {
  if (frames.empty()) return;
  const ImU32 ink = view.ink();
  const float radius = view.frame.drawing.sprites.radius * view.camera.pixels_per_unit();
  const float dot = std::clamp(radius / 2, px(2) / 2.5f, px(3));
  for (const Vec3 point : selection_.shape()->sample)
    view.for_each_image(point, [&](ImVec2 at) { canvas().AddCircleFilled(at, dot, ink, 6); });
  if (drag_ == Drag::rotate && has_moved_) return;

  const ImVec2 pointer = ImGui::GetIO().MousePos;
  const bool hovers = view.pointed && drag_ != Drag::outline;
  const Domain domain = domain_of(view.frame.drawing);
  const Vec3 centroid = selection_.shape()->centroid;
  for (const auto& [frame, shift, handle] : frames) {
    // Only the image with the centroid may reach beyond the world, and has the handle.
    const bool is_main =
        view.frame.drawing.tiles ||
        length(domain.wrapped(centroid) - centroid - shift) <= 1e-3f * length(domain.period());
    if (!is_main) clip_to_world(view);
    canvas().AddRect(frame.min, frame.max, IM_COL32(0, 0, 0, 70), px(6), 0, px(3));
    canvas().AddRect(frame.min, frame.max, view.ink(0.85f), px(6), 0, px(1));
    if (hovers && is_over(frame, pointer)) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
    if (!is_main) {
      canvas().PopClipRect();
      continue;
    }
    const bool is_pointed = hovers && pixels_between(pointer, handle) <= px(handle_reach);
    canvas().AddLine({handle.x, std::clamp(handle.y, frame.min.y, frame.max.y)}, handle,
                     view.ink(0.85f), px(1));
    canvas().AddCircleFilled(handle, px(9), is_pointed ? color::accent : color::text);
    const ScopedFont small(Font::small);
    put_text(icon::redo, {handle - ImVec2(0, px(2)), handle}, 0.5f, color::panel);
  }
}

void SelectTool::draw_drag(const WorldView& view) const {
  if (drag_ == Drag::rotate) {
    const ImVec2 center = view.to_screen(pivot_);
    canvas().AddLine(center, path_.back(), view.ink(0.85f), px(1));
    canvas().AddCircleFilled(center, px(3), view.ink());
    canvas().AddCircleFilled(path_.back(), px(5), color::accent);
    const Rect label{path_.back() + ImVec2(px(14), px(-28)), path_.back() + ImVec2(px(62), px(-4))};
    canvas().AddRectFilled(label.min, label.max, color::overlay, px(6));
    put_text(fmt::format("{:.0f}°", std::abs(360 * turned_)), label, 0.5f, color::text);
  }
  if (drag_ != Drag::outline) return;
  // The outline also catches what lies across a wrapped edge, so it is shown there too.
  const Vec3 center = view.camera.center;
  const Vec3 own_tile =
      view.frame.drawing.tiles ? center - domain_of(view.frame.drawing).wrapped(center) : Vec3{};
  for (const Vec3 shift : view.image_shifts()) {
    const ImVec2 offset = view.to_screen(center + shift - own_tile) - view.to_screen(center);
    const bool is_drawn_one = pixels_between(offset, {}) < 1;
    std::vector<ImVec2> corners = drawn_outline();
    for (ImVec2& corner : corners) corner = corner + offset;
    if (!is_drawn_one) clip_to_world(view);
    if (!uses_lasso) canvas().AddRectFilled(corners[0], corners[2], view.ink(0.08f));
    canvas().AddPolyline(corners.data(), static_cast<int>(corners.size()),
                         view.ink(is_drawn_one ? 0.9f : 0.45f), ImDrawFlags_Closed, px(3) / 2);
    if (!is_drawn_one) canvas().PopClipRect();
  }
}

}  // namespace motes

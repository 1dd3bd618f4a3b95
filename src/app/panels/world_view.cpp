#include "app/panels/world_view.hpp"

#include "motes/domain.hpp"

namespace motes {
namespace {

Pixel pixel_in(ui::Rect place, ImVec2 at) {
  return {at.x - (place.min.x + place.max.x) / 2, (place.min.y + place.max.y) / 2 - at.y};
}

}  // namespace

ImVec2 WorldView::to_screen(Vec3 point) const {
  // ImGui's lines come apart at coordinates that are far larger than any window.
  constexpr float far = 1e5f;
  const Pixel pixel = camera.pixel_of(point);
  return {(place.min.x + place.max.x) / 2 + std::clamp(pixel.x, -far, far),
          (place.min.y + place.max.y) / 2 - std::clamp(pixel.y, -far, far)};
}

Vec3 WorldView::to_world(ImVec2 at, Vec3 beside) const {
  const Pixel pixel = pixel_in(place, at);
  const Vec3 point = camera.point_at(pixel);
  if (!camera.is_3d) return point;
  const Vec3 ray = camera.ray_at(pixel);
  return point + ray * (dot(beside - point, camera.toward_eye()) / dot(ray, camera.toward_eye()));
}

Brush WorldView::brush_of(float pixels) const {
  const Pixel pixel = pixel_in(place, ImGui::GetIO().MousePos);
  return {.at = camera.point_at(pixel),
          .ray = camera.ray_at(pixel),
          .radius = pixels / camera.pixels_per_unit()};
}

std::vector<Vec3> WorldView::image_shifts() const {
  if (camera.is_3d) return {Vec3{}};
  const Domain domain = domain_of(frame.drawing);
  std::vector<Vec3> shifts = domain.image_shifts();
  if (!frame.drawing.tiles) return shifts;
  for (Vec3& shift : shifts) shift = shift + camera.center - domain.wrapped(camera.center);
  return shifts;
}

void WorldView::for_each_image(Vec3 point, const std::function<void(ImVec2)>& draw) const {
  const Vec3 inside = domain_of(frame.drawing).wrapped(point);
  if (!frame.drawing.tiles) return draw(to_screen(inside));
  for (const Vec3 shift : image_shifts()) {
    const ImVec2 at = to_screen(inside + shift);
    if (ImRect(place.min, place.max).Contains(at)) draw(at);
  }
}

ImU32 WorldView::ink(float opacity) const {
  const Color color =
      is_pale(Style::of(frame.params).background) ? ui::color::window : Color{255, 255, 255};
  return ui::packed(color.with_alpha(static_cast<std::uint8_t>(255 * opacity)));
}

}  // namespace motes

#include "render/camera.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>

#include "core/aspect.hpp"
#include "core/text.hpp"
#include "motes/roles.hpp"

namespace motes {
namespace {

constexpr float eye_distance = Camera::eye_distance;
/// Up to this shorter side of the frame, sizes in pixels are taken as they are.
constexpr float reference_side = 720;
constexpr float fit_margin = 1.05f;
constexpr float min_span = 1e-9f;
constexpr float max_span = 1e30f;

/// The camera's right, up and backward directions in the world.
std::array<Vec3, 3> axes_of(const Camera& camera) {
  const glm::mat4 turned =
      glm::rotate(glm::mat4(1), glm::radians(camera.yaw + camera.turn), {0, 1, 0});
  const glm::mat4 axes = glm::rotate(turned, glm::radians(-camera.pitch), {1, 0, 0});
  const auto axis = [&](int i) { return Vec3{axes[i].x, axes[i].y, axes[i].z}; };
  return {axis(0), axis(1) * (camera.flipped ? -1.0f : 1.0f), axis(2)};
}

float shorter_side(Size size) {
  return static_cast<float>(std::max(1, std::min(size.width, size.height)));
}

float depth_per_unit(const Camera& camera) {
  return camera.is_3d ? 1 / (eye_distance * camera.span) : 0;
}

/// Whether the corners of the bounds are drawn, as they are by an outline.
bool shows_corners(const Drawing& drawing) {
  return drawing.bounds && std::ranges::any_of(drawing.below, [&](const Mark& mark) {
           return mark.shape == Mark::Shape::line && mark.from == drawing.bounds->min;
         });
}

/// The smallest span at which all of a box around the center shows, in perspective, in the frame.
float span_for_corners(const Camera& camera, Vec3 box) {
  const Size room = camera.framed();
  const auto [right, up, back] = axes_of(camera);
  float span = 0;
  for (unsigned signs = 0; signs < 8; ++signs) {
    Vec3 corner;
    for (std::size_t axis = 0; axis < 3; ++axis)
      corner[axis] = box[axis] * ((signs >> axis & 1U) != 0 ? 0.5f : -0.5f);
    const float units_per_pixel =
        2 * std::max(std::abs(dot(corner, right)) / static_cast<float>(std::max(1, room.width)),
                     std::abs(dot(corner, up)) / static_cast<float>(std::max(1, room.height)));
    span = std::max(
        span, fit_margin * units_per_pixel * shorter_side(room) + dot(corner, back) / eye_distance);
  }
  return span;
}

float fitting_span(const Camera& camera, const Frame& frame) {
  const Vec3 box = frame.extent.size();
  if (camera.is_3d && shows_corners(frame.drawing)) return span_for_corners(camera, box);
  const auto axes = axes_of(camera);
  // A swarm rarely fills the corners of its box, so this measures the inscribed ellipsoid.
  const auto across = [&](Vec3 direction) {
    return std::hypot(box.x * direction.x, box.y * direction.y, box.z * direction.z);
  };
  const Size room = camera.framed();
  const float wide = across(axes[0]) / static_cast<float>(std::max(1, room.width));
  const float high = across(axes[1]) / static_cast<float>(std::max(1, room.height));
  const float margin = frame.drawing.tiles ? 1 : fit_margin;
  const float units_per_pixel =
      frame.drawing.fills ? std::min(wide, high) : margin * std::max(wide, high);
  return units_per_pixel * shorter_side(room) + across(axes[2]) / (8 * eye_distance);
}

/// One span for all the way around, so that an orbiting camera does not zoom in and out.
float span_for_any_turn(Camera camera, const Frame& frame) {
  float span = 0;
  for (int degrees = 0; degrees < 180; degrees += 15) {
    camera.turn = static_cast<float>(degrees);
    span = std::max(span, fitting_span(camera, frame));
  }
  return span;
}

Size scaled(Size size, double factor) {
  const auto side = [&](int pixels) {
    return std::max(1, static_cast<int>(std::lround(pixels * factor)));
  };
  return {side(size.width), side(size.height)};
}

Size largest_within(Size room, double aspect) {
  const auto side = [](double pixels) {
    return std::max(1, static_cast<int>(std::lround(pixels)));
  };
  return {std::min(room.width, side(room.height * aspect)),
          std::min(room.height, side(room.width / aspect))};
}

}  // namespace

Size default_picture_size(const Params& params, Size usual) {
  const std::optional<double> aspect = Style::of(params).aspect;
  return aspect ? size_with_aspect(*aspect, std::min(usual.width, usual.height)) : usual;
}

Camera Camera::of(const Frame& frame, Size size) {
  const Params& params = frame.params;
  Camera camera{
      .size = size, .span = params["view.span"].real(), .is_3d = motes::is_3d(frame.model->info())};
  camera.keep_up_with(frame, size);
  if (camera.is_3d) {
    camera.yaw = params["view.yaw"].real();
    camera.pitch = params["view.pitch"].real();
  }
  if (camera.span < min_span) return camera.fitted(frame);
  const Value::List& center = params["view.center"].list();
  for (std::size_t axis = 0; axis < center.size(); ++axis)
    camera.center[axis] = center[axis].real();
  return camera;
}

void Camera::keep_up_with(const Frame& frame, Size room) {
  const Style style = Style::of(frame.params);
  flipped = frame.params.has("view.flip_y") && frame.params["view.flip_y"].flag();
  const double seconds = static_cast<double>(frame.step) / frame.model->info().steps_per_second;
  turn = static_cast<float>(std::remainder(style.orbit * seconds, 360));
  frame_size = style.aspect ? largest_within(room, *style.aspect) : room;
  if (frame_size == size) frame_size = {};
}

Camera Camera::fitted(const Frame& frame) const {
  Camera camera = *this;
  camera.center = frame.extent.center();
  const bool orbits = Style::of(frame.params).orbit != 0;
  const float best = orbits ? span_for_any_turn(*this, frame) : fitting_span(*this, frame);
  camera.span = best > 0 ? std::clamp(best, min_span, max_span) : 1;
  return camera;
}

Camera Camera::resized(Size picture, bool crops) const {
  const Size from = framed();
  const double across = static_cast<double>(picture.width) / from.width;
  const double up = static_cast<double>(picture.height) / from.height;
  Camera camera = *this;
  camera.size = picture;
  camera.frame_size = scaled(from, crops ? std::max(across, up) : std::min(across, up));
  return camera;
}

Camera Camera::magnified(double factor) const {
  Camera camera = *this;
  camera.size = scaled(size, factor);
  camera.frame_size = scaled(framed(), factor);
  return camera;
}

Camera Camera::unframed() const {
  Camera camera = *this;
  camera.span = span * shorter_side(size) / shorter_side(framed());
  camera.frame_size = {};
  return camera;
}

float Camera::pixels_per_unit() const { return shorter_side(framed()) / span; }

float Camera::pixel_scale() const {
  return std::max(1.0f, shorter_side(framed()) / reference_side);
}

Vec3 Camera::toward_eye() const { return axes_of(*this)[2]; }

std::array<float, 16> Camera::matrix() const {
  const auto [right, up, back] = axes_of(*this);
  std::array<float, 16> matrix{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    matrix[4 * axis] = right[axis] * pixels_per_unit();
    matrix[4 * axis + 1] = up[axis] * pixels_per_unit();
    matrix[4 * axis + 3] = -back[axis] * depth_per_unit(*this);
  }
  matrix[15] = 1;
  return matrix;
}

Vec3 Camera::point_at(Pixel pixel) const {
  const auto axes = axes_of(*this);
  return center + (axes[0] * pixel.x + axes[1] * pixel.y) * (1 / pixels_per_unit());
}

Pixel Camera::pixel_of(Vec3 point) const {
  const auto [right, up, back] = axes_of(*this);
  const Vec3 offset = point - center;
  const float scale =
      pixels_per_unit() / std::max(0.05f, 1 - dot(offset, back) * depth_per_unit(*this));
  return {dot(offset, right) * scale, dot(offset, up) * scale};
}

Vec3 Camera::ray_at(Pixel pixel) const {
  const Vec3 sight = (point_at(pixel) - center) * depth_per_unit(*this) - axes_of(*this)[2];
  return sight * (1 / length(sight));
}

void Camera::pan(Pixel by) { center = point_at({-by.x, -by.y}); }

void Camera::zoom(float factor, Pixel about) {
  const Vec3 anchor = point_at(about);
  span = std::clamp(span / factor, min_span, max_span);
  center = center + (anchor - point_at(about));
}

void Camera::orbit(float yaw_degrees, float pitch_degrees) {
  yaw = std::remainder(yaw + yaw_degrees, 360.0f);
  pitch = std::clamp(pitch + pitch_degrees, -90.0f, 90.0f);
}

std::vector<Change> Camera::as_params() const {
  const auto tidy = [](float value) { return rounded(std::clamp(value, -1e29f, 1e29f), 6); };
  Value::List place{tidy(center.x), tidy(center.y)};
  if (is_3d) place.emplace_back(tidy(center.z));
  std::vector<Change> changes{{"view.span", tidy(span)}, {"view.center", place}};
  if (is_3d) changes.insert(changes.end(), {{"view.yaw", tidy(yaw)}, {"view.pitch", tidy(pitch)}});
  return changes;
}

bool AutoFit::ease(Camera& camera, const Camera& best, float seconds) {
  const auto poor = [&](const Camera& goal) {
    const float drift = length(best.center - goal.center);
    return best.span + drift > goal.span * fit_margin || best.span < goal.span * 0.8f;
  };
  if (!goal_ || poor(*goal_)) goal_ = best;
  const float share = 1 - std::exp(-5 * seconds);
  camera.center = camera.center + (goal_->center - camera.center) * share;
  camera.span *= std::pow(goal_->span / camera.span, share);
  const float left = std::abs(goal_->span - camera.span) + length(goal_->center - camera.center);
  if (left * camera.pixels_per_unit() > 0.5f) return true;
  camera.center = goal_->center;
  camera.span = goal_->span;
  return false;
}

}  // namespace motes

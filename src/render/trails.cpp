#include "render/trails.hpp"

#include <algorithm>

namespace motes {
namespace {

constexpr float max_gain = 1e12f;
/// An 8K picture, which takes half a gigabyte in floats.
constexpr double max_pixels = 7680 * 4320;

/// Trails have no depth to turn by, so they fade by half over this many degrees instead.
constexpr float degrees_to_fade = 5;

/// What is left of trails that were drawn from one direction and are seen from another.
float share_left_after_turning(const Camera& a, const Camera& b) {
  if (a.flipped != b.flipped) return 0;
  const float degrees =
      std::hypot(std::remainder(a.yaw + a.turn - b.yaw - b.turn, 360.0f), a.pitch - b.pitch);
  return std::exp2(-degrees / degrees_to_fade);
}

bool shows_same_pixels(const Camera& a, const Camera& b) {
  return a.size == b.size && a.center == b.center && a.pixels_per_unit() == b.pixels_per_unit();
}

}  // namespace

ScreenPass::SourceRect Trails::source_rect_for(const Camera& camera) const {
  const auto width = static_cast<float>(camera_.size.width);
  const auto height = static_cast<float>(camera_.size.height);
  const float zoom = camera_.pixels_per_unit() / camera.pixels_per_unit();
  const float scale_x = zoom * static_cast<float>(camera.size.width) / width;
  const float scale_y = zoom * static_cast<float>(camera.size.height) / height;
  const Pixel middle = camera_.pixel_of(camera.center);
  target_.value().set_filter(shows_same_pixels(camera, camera_) ? GL_NEAREST : GL_LINEAR);
  return {scale_x, scale_y, middle.x / width + (1 - scale_x) / 2,
          middle.y / height + (1 - scale_y) / 2};
}

void Trails::update_target() {
  if (newest_ != Newest::pixels) return;
  glBindTexture(GL_TEXTURE_2D, target_.value().texture());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, camera_.size.width, camera_.size.height, GL_RGBA,
                  GL_FLOAT, pixels_.data());
  newest_ = Newest::both;
}

void Trails::move_to(const Camera& camera) {
  update_target();
  kept_as(spare_, camera.size, GL_RGBA32F).bind();
  blend(Blend::replace);
  copy_.run(target_.value(), 1 / gain_, source_rect_for(camera));
  std::swap(target_, spare_);
  newest_ = Newest::target;
  gain_ = 1;
}

Camera Trails::limit_resolution(const Camera& camera) {
  const double shrink = std::sqrt(max_pixels / static_cast<double>(camera.size.area()));
  return shrink < 1 ? camera.magnified(shrink) : camera;
}

float Trails::begin_step(const Camera& camera, float decay) {
  if (!target_) {
    target_.emplace(camera.size, GL_RGBA32F);
    camera_ = camera;
    gain_ = 1;
  }
  gain_ /= std::max(share_left_after_turning(camera, camera_), 1e-6f);
  if (!shows_same_pixels(camera, camera_) || gain_ > max_gain) move_to(camera);
  camera_ = camera;
  gain_ /= std::max(decay, 1e-6f);
  return gain_;
}

void Trails::bind() {
  update_target();
  newest_ = Newest::target;
  target_.value().bind();
}

std::span<Trails::Light> Trails::pixels() {
  if (std::exchange(newest_, Newest::pixels) == Newest::target) {
    pixels_.resize(camera_.size.area());
    glBindTexture(GL_TEXTURE_2D, target_.value().texture());
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, pixels_.data());
  }
  return pixels_;
}

void Trails::draw(const Camera& camera, Color background, float exposure) {
  update_target();
  blend(Blend::replace);
  tone_.program().use();
  glUniform4fv(tone_.program()["background"], 1, premultiplied(background).data());
  tone_.run(target_.value(), gain_for(camera, exposure), source_rect_for(camera));
}

void Trails::draw_light(const Camera& camera, float exposure) {
  update_target();
  blend(Blend::replace);
  copy_.run(target_.value(), gain_for(camera, exposure), source_rect_for(camera));
}

float Trails::gain_for(const Camera& camera, float exposure) const {
  return exposure / gain_ * share_left_after_turning(camera, camera_);
}

}  // namespace motes

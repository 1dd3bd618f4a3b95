#include "render/trails.hpp"

#include <algorithm>

namespace motes {
namespace {

constexpr float max_gain = 1e12f;
/// An 8K picture, which takes half a gigabyte in floats.
constexpr double max_pixels = 7680 * 4320;

bool looks_the_same_way(const Camera& a, const Camera& b) {
  return a.yaw == b.yaw && a.pitch == b.pitch && a.flipped == b.flipped;
}

}  // namespace

ScreenPass::SourceRect Trails::source_rect_for(const Camera& camera) const {
  const auto width = static_cast<float>(camera_.size.width);
  const auto height = static_cast<float>(camera_.size.height);
  const float zoom = camera_.pixels_per_unit() / camera.pixels_per_unit();
  const float scale_x = zoom * static_cast<float>(camera.size.width) / width;
  const float scale_y = zoom * static_cast<float>(camera.size.height) / height;
  const Pixel middle = camera_.pixel_of(camera.center);
  target_.value().set_filter(camera == camera_ ? GL_NEAREST : GL_LINEAR);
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
  if (!spare_ || spare_->size() != camera.size) spare_.emplace(camera.size, GL_RGBA32F);
  spare_->bind();
  blend(Blend::replace);
  copy_.run(target_.value(), 1 / gain_, source_rect_for(camera));
  std::swap(target_, spare_);
  newest_ = Newest::target;
  camera_ = camera;
  gain_ = 1;
}

Camera Trails::limit_resolution(Camera camera) {
  const double shrink = std::sqrt(max_pixels / static_cast<double>(camera.size.area()));
  if (shrink < 1) {
    camera.size = {static_cast<int>(camera.size.width * shrink),
                   static_cast<int>(camera.size.height * shrink)};
  }
  return camera;
}

float Trails::begin_step(const Camera& camera, float decay) {
  if (!target_) {
    target_.emplace(camera.size, GL_RGBA32F);
    camera_ = camera;
    gain_ = 1;
  } else if (!looks_the_same_way(camera, camera_)) {
    // Trails have no depth to turn by, so they are dimmed quickly instead.
    gain_ *= 2;
  }
  if (camera != camera_ || gain_ > max_gain) move_to(camera);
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
  tone_.run(target_.value(), looks_the_same_way(camera, camera_) ? exposure / gain_ : 0,
            source_rect_for(camera));
}

}  // namespace motes

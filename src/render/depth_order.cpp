#include "render/depth_order.hpp"

#include <numeric>

namespace motes {
namespace {

/// Particles closer in depth than one of these levels may be drawn in either order.
constexpr std::size_t depth_levels = 1U << 16U;

/// The levels are evenly spaced on the screen's scale, and so reach from the eye to any distance.
std::size_t depth_level(float nearness) {
  const float distance = std::fmax(0.0f, 1 - nearness / Camera::eye_distance);
  return static_cast<std::size_t>((depth_levels - 1) / (1 + distance));
}

}  // namespace

void DepthOrder::measure_nearness(const Frame& frame, const Camera& camera) {
  const Vec3 per_unit = camera.toward_eye() * (1 / camera.span);
  nearness_.assign(frame.count, -dot(camera.center, per_unit));
  std::vector<float> fetched(frame.device ? frame.count : 0);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (frame.device) {
      glBindBuffer(GL_COPY_READ_BUFFER, frame.device->buffer);
      glGetBufferSubData(GL_COPY_READ_BUFFER,
                         static_cast<GLintptr>(gl::word * frame.device->stride * axis),
                         static_cast<GLsizeiptr>(gl::word * frame.count), fetched.data());
    }
    const float* coordinates = frame.device ? fetched.data() : frame.particles[axis].data();
    const float weight = per_unit[axis];
    for (std::size_t row = 0; row < frame.count; ++row) nearness_[row] += weight * coordinates[row];
  }
}

void DepthOrder::sort(const Frame& frame, const Camera& camera) {
  measure_nearness(frame, camera);
  std::vector<std::uint32_t> starts(depth_levels + 1);
  for (const float nearness : nearness_) ++starts[depth_level(nearness) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  rows_.resize(frame.count);
  for (std::uint32_t row = 0; row < frame.count; ++row)
    rows_[starts[depth_level(nearness_[row])]++] = row;

  upload(buffer_, std::as_bytes(std::span(rows_)));
  glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
  glTexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, buffer_.name());
}

std::string DepthOrder::glsl(bool is_sorted) {
  if (!is_sorted) return "int row_at(int place) { return place; }\n";
  return "uniform usamplerBuffer depth_order;\n"
         "int row_at(int place) { return int(texelFetch(depth_order, place).r); }\n";
}

void DepthOrder::bind(const gl::Program& program, GLenum texture_unit) const {
  glActiveTexture(GL_TEXTURE0 + texture_unit);
  glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
  glActiveTexture(GL_TEXTURE0);
  glUniform1i(program["depth_order"], static_cast<GLint>(texture_unit));
}

}  // namespace motes

#include "render/passes.hpp"

namespace motes {

std::string shader_files(std::initializer_list<const char*> names) {
  std::string text;
  for (const char* name : names) text += gl::shader_text(name);
  return text;
}

gl::Program drawing_program(std::initializer_list<const char*> vertex_files,
                            std::initializer_list<const char*> fragment_files) {
  const std::string version = "#version 330 core\n";
  return {{GL_VERTEX_SHADER, version + shader_files(vertex_files)},
          {GL_FRAGMENT_SHADER, version + shader_files(fragment_files)}};
}

const gl::Program& ProgramCache::get(std::initializer_list<gl::Program::Stage> stages) {
  std::string text;
  for (const gl::Program::Stage& stage : stages) text += stage.source;
  return programs_.try_emplace(std::move(text), stages).first->second;
}

void upload(gl::Buffer& buffer, std::span<const std::byte> bytes) {
  if (bytes.size() > buffer.size()) buffer.allocate(bytes.size() + bytes.size() / 4);
  buffer.write(0, bytes.size(), bytes.data());
}

void set_projection(const gl::Program& program, const Camera& camera, Vec3 shift) {
  const Vec3 center = camera.center - shift;
  glUniformMatrix4fv(program["to_pixels"], 1, GL_FALSE, camera.matrix().data());
  glUniform3f(program["center"], center.x, center.y, center.z);
  glUniform1f(program["pixels_per_unit"], camera.pixels_per_unit());
  glUniform1f(program["pixel_scale"], camera.pixel_scale());
  glUniform2f(program["picture"], static_cast<float>(camera.size.width),
              static_cast<float>(camera.size.height));
}

double max_pixels_per_unit(const Camera& camera) {
  constexpr double nearest_depth = 0.05;  // As in projection.glsl.
  return camera.pixels_per_unit() / (camera.is_3d ? nearest_depth : 1);
}

void blend(Blend mode) {
  if (mode == Blend::replace) return glDisable(GL_BLEND);
  glEnable(GL_BLEND);
  if (mode == Blend::add) glBlendFunc(GL_ONE, GL_ONE);
  if (mode == Blend::over) glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  if (mode == Blend::screen) glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
  if (mode == Blend::darken) glBlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_COLOR);
}

RenderTarget::RenderTarget(Size size, GLenum format) : size_(size), format_(format) {
  set_filter(GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.width, size.height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture(), 0);
  gl::check("making a picture");
  clear();
}

void RenderTarget::set_filter(GLint filter) const {
  glBindTexture(GL_TEXTURE_2D, texture());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

void RenderTarget::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glViewport(0, 0, size_.width, size_.height);
  glDisable(GL_SCISSOR_TEST);
}

void RenderTarget::bind_as_part(const Camera& camera, Area part) const {
  bind();
  glViewport(-part.x, -part.y, camera.size.width, camera.size.height);
}

void RenderTarget::clear() const {
  bind();
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
}

const RenderTarget& kept_as(std::optional<RenderTarget>& target, Size size, GLenum format) {
  if (!target || target->size() != size || target->format() != format) target.emplace(size, format);
  return *target;
}

void ScreenPass::run(const RenderTarget& source, float gain, SourceRect part) const {
  program_.use();
  glUniform1f(program_["gain"], gain);
  glUniform4fv(program_["window"], 1, part.data());
  glBindTexture(GL_TEXTURE_2D, source.texture());
  glBindVertexArray(no_attributes_.name());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace motes

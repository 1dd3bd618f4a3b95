#pragma once

#include <map>

#include "gpu/gl.hpp"
#include "render/camera.hpp"

/// What the renderer's passes share. They need only OpenGL 3.1.
namespace motes {

/// The texts of files in shaders/, one after another.
std::string shader_files(std::initializer_list<const char*> names);

/// Joins files of shaders/ into the two stages of a program.
gl::Program drawing_program(std::initializer_list<const char*> vertex_files,
                            std::initializer_list<const char*> fragment_files);

/// Compiles each program once, when it is first asked for.
class ProgramCache {
 public:
  const gl::Program& get(std::initializer_list<gl::Program::Stage> stages);

 private:
  std::map<std::string, gl::Program> programs_;  ///< By the text of their stages.
};

/// Writes to the start of a buffer. It grows with room to spare, so a changing count seldom
/// allocates.
void upload(gl::Buffer& buffer, std::span<const std::byte> bytes);

/// Sets the uniforms of projection.glsl, for the world moved by `shift`.
void set_projection(const gl::Program& program, const Camera& camera, Vec3 shift = {});
/// The scale of what is nearest to the camera.
double max_pixels_per_unit(const Camera& camera);

/// Red, green and blue from 0 to 1.
inline std::array<float, 3> levels_of(Color color) {
  const auto level = [](float channel) { return channel / 255; };
  return {level(color.r), level(color.g), level(color.b)};
}

inline std::array<float, 4> premultiplied(Color color) {
  const auto [red, green, blue] = levels_of(color);
  const float alpha = static_cast<float>(color.a) / 255;
  return {red * alpha, green * alpha, blue * alpha, alpha};
}

enum class Blend { replace, over, add, screen, darken };
void blend(Blend mode);

/// A texture with a framebuffer, which can be drawn into and then sampled.
class RenderTarget {
 public:
  RenderTarget(Size size, GLenum format);

  Size size() const { return size_; }
  GLenum format() const { return format_; }
  /// Makes it the target of drawing.
  void bind() const;
  /// The same, standing for one part of the camera's picture. The viewport reaches beyond it.
  void bind_as_part(const Camera& camera, Area part) const;
  void clear() const;
  GLuint texture() const { return texture_.name(); }
  GLuint framebuffer() const { return framebuffer_.name(); }
  void set_filter(GLint filter) const;

 private:
  Size size_;
  GLenum format_;
  gl::Texture texture_;
  gl::Framebuffer framebuffer_;
};

/// A software driver blends whole floats faster than halves. For a GPU it is the other way around.
inline GLenum high_range_format(bool in_software) { return in_software ? GL_RGBA32F : GL_RGBA16F; }

/// Makes the target anew only if it has another size or format.
const RenderTarget& kept_as(std::optional<RenderTarget>& target, Size size, GLenum format);

/// Runs a fragment shader over the whole bound target, with another render target as its input.
class ScreenPass {
 public:
  /// The part of the input to show: the scale, then the offset, of its coordinates.
  using SourceRect = std::array<float, 4>;

  ScreenPass(std::initializer_list<const char*> fragment_files)
      : program_(drawing_program({"screen.vert"}, fragment_files)) {}

  const gl::Program& program() const { return program_; }
  void run(const RenderTarget& source, float gain, SourceRect part = {1, 1, 0, 0}) const;

 private:
  gl::Program program_;
  gl::VertexArray no_attributes_;
};

}  // namespace motes

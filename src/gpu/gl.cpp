#include "gpu/gl.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/device_particles.hpp"
#include "core/embedded.hpp"

namespace motes::gl {
namespace {

/// The shaders that draw are marked as GLSL 3.30, but of what that added to 1.40 they use only the
/// casts between floats and their bits. So they also run on OpenGL 3.1 with that extension.
std::string for_this_context(std::string source) {
  constexpr std::string_view usual = "#version 330 core\n";
  if (GLAD_GL_VERSION_3_3 == 0 && source.starts_with(usual))
    source.replace(0, usual.size(),
                   "#version 140\n#extension GL_ARB_shader_bit_encoding : require\n");
  return source;
}

}  // namespace

void Buffer::allocate(std::size_t bytes, const void* data, GLenum usage) {
  glBindBuffer(GL_COPY_WRITE_BUFFER, name());
  glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), data, usage);
  size_ = 0;
  check("allocating a buffer");
  size_ = bytes;
}

void Buffer::reserve(std::size_t bytes, GLenum usage) {
  // Binding a buffer without storage is an error, even for a shader that never reads it.
  bytes = std::max<std::size_t>(bytes, 256);
  if (bytes > size_) allocate(bytes, nullptr, usage);
}

void Buffer::write(std::size_t offset, std::size_t bytes, const void* data) const {
  glBindBuffer(GL_COPY_WRITE_BUFFER, name());
  glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset),
                  static_cast<GLsizeiptr>(bytes), data);
}

void Buffer::read(std::size_t offset, std::size_t bytes, void* data) const {
  glBindBuffer(GL_COPY_READ_BUFFER, name());
  glGetBufferSubData(GL_COPY_READ_BUFFER, static_cast<GLintptr>(offset),
                     static_cast<GLsizeiptr>(bytes), data);
}

void Buffer::zero(std::size_t bytes) const {
  glBindBuffer(GL_COPY_WRITE_BUFFER, name());
  glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, 0, static_cast<GLsizeiptr>(bytes),
                       GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
}

Fence Fence::place() {
  Fence fence;
  fence.sync_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
  glFlush();
  return fence;
}

void Fence::wait() const {
  constexpr GLuint64 second = 1'000'000'000;
  GLenum outcome = sync_ ? GL_TIMEOUT_EXPIRED : GL_ALREADY_SIGNALED;
  while (outcome == GL_TIMEOUT_EXPIRED) outcome = glClientWaitSync(sync_.get(), 0, second);
  if (outcome != GL_WAIT_FAILED) return;
  check("waiting for the GPU");
  throw DeviceFailure("the GPU did not finish its work");
}

void Fence::hold_back_later_commands() const {
  if (sync_) glWaitSync(sync_.get(), 0, GL_TIMEOUT_IGNORED);
}

Program::Program(std::initializer_list<Stage> stages) : name_(glCreateProgram()) {
  std::string log;
  std::array<char, 4096> message{};
  for (const Stage& stage : stages) {
    const GLuint shader = glCreateShader(stage.type);
    const std::string text = for_this_context(stage.source);
    const char* source = text.c_str();
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, message.size(), nullptr, message.data());
    log += message.data();
    glAttachShader(name_, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(name_);
  GLint linked = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    glGetProgramInfoLog(name_, message.size(), nullptr, message.data());
    glDeleteProgram(name_);
    throw DeviceFailure("the OpenGL driver refused a shader: " + log + message.data());
  }
}

std::string shader_text(std::string_view name) {
  return std::string(embedded_file(embedded_shaders(), name));
}

GLint limit(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

void check(std::string_view doing) {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY)
    throw DeviceFailure(fmt::format("the GPU ran out of memory while {}", doing));
  if (error != GL_NO_ERROR)
    throw DeviceFailure(fmt::format("OpenGL error {:#x} while {}", error, doing));
}

}  // namespace motes::gl

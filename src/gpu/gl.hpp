#pragma once

#include <glad/gl.h>

#include <bit>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

/// Owners of OpenGL objects. Each needs a current context to be made and to be destroyed.
/// What they throw is a DeviceFailure.
namespace motes::gl {

/// The bytes of a shader's `float` or `uint`.
inline constexpr std::size_t word = 4;

template <auto& generate, auto& destroy>
class Object {
 public:
  Object() { generate(1, &name_); }
  ~Object() { destroy(1, &name_); }
  Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }

  GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

using Texture = Object<glGenTextures, glDeleteTextures>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;
using Query = Object<glGenQueries, glDeleteQueries>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;

class Buffer : public Object<glGenBuffers, glDeleteBuffers> {
 public:
  /// Gives it fresh storage. Throws if there is no memory for it.
  void allocate(std::size_t bytes, const void* data = nullptr, GLenum usage = GL_DYNAMIC_DRAW);
  /// Allocates only if it is too small. The default usage asks for the GPU's own memory.
  void reserve(std::size_t bytes, GLenum usage = GL_STATIC_COPY);
  void write(std::size_t offset, std::size_t bytes, const void* data) const;
  void read(std::size_t offset, std::size_t bytes, void* data) const;
  /// Needs OpenGL 4.3.
  void zero(std::size_t bytes) const;
  std::size_t size() const { return size_; }

 private:
  std::size_t size_ = 0;
};

/// A point in a context's commands, which any context that shares its objects can wait for. An
/// empty one has been passed.
class Fence {
 public:
  /// Also sends the commands off, since another context could not.
  static Fence place();

  void wait() const;
  /// Makes the current context's later commands wait. The caller does not wait.
  void hold_back_later_commands() const;

 private:
  struct Deleter {
    void operator()(GLsync sync) const { glDeleteSync(sync); }
  };
  std::unique_ptr<std::remove_pointer_t<GLsync>, Deleter> sync_;
};

class Program {
 public:
  struct Stage {
    GLenum type;
    std::string source;
  };

  /// Throws, with the compiler's log, if the stages do not compile and link.
  Program(std::initializer_list<Stage> stages);
  ~Program() { glDeleteProgram(name_); }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  void use() const { glUseProgram(name_); }
  GLint operator[](const char* uniform) const { return glGetUniformLocation(name_, uniform); }
  /// Sets a `uint` or `bool` uniform of the program in use.
  void set(const char* uniform, std::size_t value) const {
    glUniform1ui((*this)[uniform], static_cast<GLuint>(value));
  }

 private:
  GLuint name_ = 0;
};

/// The text of a file in shaders/.
std::string shader_text(std::string_view name);

/// An offset into a buffer, as the pointer that vertex attributes take it for.
inline const void* offset(std::size_t bytes) { return std::bit_cast<const void*>(bytes); }

GLint limit(GLenum name);

/// Throws if any call since the last check has failed.
void check(std::string_view doing);

}  // namespace motes::gl

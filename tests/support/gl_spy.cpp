#include "support/gl_spy.hpp"

#include <functional>
#include <map>

#include "core/embedded.hpp"
#include "core/image.hpp"
#include "gpu/gl.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

constexpr GLenum gl_context_lost = 0x0507;

struct Observations {
  GlSpy::Traffic traffic;
  std::map<GLuint, std::string> program_files;
  std::map<GLsync, std::size_t> fence_numbers;
  std::size_t fences = 0;
  std::size_t awaited_fences = 0;
  GLenum error = GL_NO_ERROR;
  std::vector<std::function<void()>> restorers;
} observed;

/// Puts `hook` in the place of one of the loader's functions. Its first argument is the real one.
template <auto& pointer, class Hook>
void intercept(Hook hook) {
  static std::remove_reference_t<decltype(pointer)> real;
  static std::optional<Hook> stored;
  real = pointer;
  stored.emplace(hook);
  pointer = [](auto... arguments) { return (*stored)(real, arguments...); };
  observed.restorers.emplace_back([] { pointer = real; });
}

std::size_t uniform_of(GLuint program, const char* name) {
  GLuint value = 0;
  const GLint location = glGetUniformLocation(program, name);
  if (location >= 0) glGetUniformuiv(program, location, &value);
  return value;
}

void watch_shaders(GlSpy& spy) {
  intercept<glShaderSource>([&](auto real, GLuint shader, GLsizei count, auto texts, auto lengths) {
    GLint stage = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
    spy.shaders.push_back({static_cast<GLenum>(stage), texts[0]});
    real(shader, count, texts, lengths);
  });
  intercept<glLinkProgram>([&](auto real, GLuint program) {
    for (const EmbeddedFile& file : embedded_shaders()) {
      if (spy.shaders.back().source.ends_with(file.content))
        observed.program_files[program] = file.name;
    }
    real(program);
  });
  intercept<glDispatchCompute>([&](auto real, GLuint x, GLuint y, GLuint z) {
    const auto program = static_cast<GLuint>(gl::limit(GL_CURRENT_PROGRAM));
    GlSpy::Traffic& traffic = observed.traffic;
    traffic.dispatches.push_back({observed.program_files[program], traffic.submissions,
                                  uniform_of(program, "first_group"), std::size_t{x} * y * z,
                                  uniform_of(program, "first_turn"),
                                  uniform_of(program, "end_turn")});
    traffic.most_unawaited =
        std::max(traffic.most_unawaited, observed.fences - observed.awaited_fences);
    if (spy.dispatches_run_out_of_memory) observed.error = GL_OUT_OF_MEMORY;
    if (!spy.skips_dispatches) real(x, y, z);
  });
}

void watch_submissions() {
  intercept<glFlush>([](auto real) {
    ++observed.traffic.submissions;
    real();
  });
  intercept<glFenceSync>([](auto real, GLenum condition, GLbitfield flags) {
    GLsync fence = real(condition, flags);
    observed.fence_numbers[fence] = ++observed.fences;
    return fence;
  });
  intercept<glClientWaitSync>([](auto real, GLsync fence, GLbitfield flags, GLuint64 timeout) {
    observed.awaited_fences = std::max(observed.awaited_fences, observed.fence_numbers[fence]);
    return real(fence, flags, timeout);
  });
}

void watch_buffers(GlSpy& spy) {
  intercept<glBufferData>([&](auto real, GLenum target, GLsizeiptr bytes, auto data, GLenum usage) {
    ++observed.traffic.allocations;
    if (data != nullptr) observed.traffic.bytes_written += static_cast<std::size_t>(bytes);
    if (usage == GL_STATIC_COPY && spy.buffers_left == 0) {
      observed.error = GL_OUT_OF_MEMORY;
      return;
    }
    if (usage == GL_STATIC_COPY && spy.buffers_left > 0) --spy.buffers_left;
    real(target, bytes, data, usage);
  });
  intercept<glBufferSubData>(
      [](auto real, GLenum target, GLintptr at, GLsizeiptr bytes, auto data) {
        observed.traffic.bytes_written += static_cast<std::size_t>(bytes);
        real(target, at, bytes, data);
      });
  intercept<glGetBufferSubData>(
      [](auto real, GLenum target, GLintptr at, GLsizeiptr bytes, auto data) {
        GLint usage = 0;
        glGetBufferParameteriv(target, GL_BUFFER_USAGE, &usage);
        if (usage != GL_STREAM_READ) ++observed.traffic.reads_without_staging;
        ++observed.traffic.reads;
        observed.traffic.bytes_read += static_cast<std::size_t>(bytes);
        real(target, at, bytes, data);
      });
  intercept<glCopyBufferSubData>(
      [](auto real, GLenum from, GLenum to, GLintptr from_at, GLintptr to_at, GLsizeiptr bytes) {
        observed.traffic.bytes_copied += static_cast<std::size_t>(bytes);
        real(from, to, from_at, to_at, bytes);
      });
  intercept<glGetIntegerv>([&](auto real, GLenum name, GLint* values) {
    real(name, values);
    if (name == GL_MAX_TEXTURE_BUFFER_SIZE && spy.max_texture_buffer_size > 0)
      *values = spy.max_texture_buffer_size;
  });
  intercept<glGetError>([&](auto real) -> GLenum {
    if (spy.context_is_lost) return gl_context_lost;
    return observed.error != GL_NO_ERROR ? std::exchange(observed.error, GL_NO_ERROR) : real();
  });
}

std::size_t bytes_of_pixels(GLsizei width, GLsizei height, GLenum type) {
  return Size{width, height}.area() * 4 * (type == GL_FLOAT ? sizeof(float) : 1);
}

void watch_drawing() {
  intercept<glTexImage2D>([](auto real, auto... arguments) {
    ++observed.traffic.allocations;
    real(arguments...);
  });
  intercept<glTexSubImage2D>([](auto real, GLenum target, GLint level, GLint x, GLint y,
                                GLsizei width, GLsizei height, GLenum format, GLenum type,
                                auto data) {
    observed.traffic.bytes_written += bytes_of_pixels(width, height, type);
    real(target, level, x, y, width, height, format, type, data);
  });
  intercept<glGetTexImage>(
      [](auto real, GLenum target, GLint level, GLenum format, GLenum type, auto data) {
        Size size;
        glGetTexLevelParameteriv(target, level, GL_TEXTURE_WIDTH, &size.width);
        glGetTexLevelParameteriv(target, level, GL_TEXTURE_HEIGHT, &size.height);
        observed.traffic.bytes_read += bytes_of_pixels(size.width, size.height, type);
        real(target, level, format, type, data);
      });
  intercept<glReadPixels>([](auto real, GLint x, GLint y, GLsizei width, GLsizei height,
                             GLenum format, GLenum type, auto data) {
    observed.traffic.bytes_read += bytes_of_pixels(width, height, type);
    real(x, y, width, height, format, type, data);
  });
  intercept<glDrawArrays>([](auto real, GLenum mode, GLint first, GLsizei vertices) {
    const gl::Query query;
    glBeginQuery(GL_SAMPLES_PASSED, query.name());
    real(mode, first, vertices);
    glEndQuery(GL_SAMPLES_PASSED);
    GLuint fragments = 0;
    glGetQueryObjectuiv(query.name(), GL_QUERY_RESULT, &fragments);
    observed.traffic.draws.push_back(
        {observed.traffic.submissions, static_cast<std::size_t>(vertices), fragments});
  });
}

}  // namespace

GlSpy::GlSpy() {
  gpu();  // Loads OpenGL's functions.
  watch_shaders(*this);
  watch_submissions();
  watch_buffers(*this);
  watch_drawing();
}

GlSpy::~GlSpy() {
  for (const auto& restore : observed.restorers) restore();
  observed = {};
}

GlSpy::Traffic GlSpy::take() { return std::exchange(observed.traffic, {}); }

}  // namespace motes::test

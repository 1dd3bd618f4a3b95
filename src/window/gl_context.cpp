#include "window/gl_context.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <stdexcept>
#include <utility>

#include "gpu/gl.hpp"
#include "platform/display.hpp"

namespace motes {
namespace {

/// In the order of preference. 4.3 has compute shaders, macOS ends at 4.1, and the Raspberry Pi
/// at 3.1.
constexpr std::array<std::pair<int, int>, 4> gl_versions{{{4, 3}, {4, 1}, {3, 3}, {3, 1}}};

[[noreturn]] void fail_with_sdl_error(const std::string& what) {
  throw std::runtime_error(what + " (" + SDL_GetError() + ")");
}

/// The tests set it, and then any error that OpenGL reports ends the program.
bool debugs_gl() { return SDL_getenv("MOTES_GL_DEBUG") != nullptr; }

void GLAD_API_PTR abort_on_error(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                                 GLsizei /*length*/, const GLchar* message, const void* /*data*/) {
  const bool faulty = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR;
  if (!faulty || source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;  // A failed link is thrown.
  std::fprintf(stderr, "motes: OpenGL: %s\n", message);
  std::abort();
}

}  // namespace

SdlVideo::SdlVideo(Mode mode) {
  // SDL's handlers would turn Ctrl+C into an event that a run without a window never reads.
  if (mode == Mode::offscreen) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0");  // Closing would ask to quit twice.
  const bool offscreen = mode == Mode::offscreen;
  if (offscreen) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, offscreen_video_driver(), SDL_HINT_OVERRIDE);
  } else {
    configure_window_system();
  }
  if (SDL_Init(SDL_INIT_VIDEO) != 0) {
    fail_with_sdl_error(offscreen ? "OpenGL is not available"
                                  : "there is no display to open a window on");
  }
}

SdlVideo::~SdlVideo() { SDL_Quit(); }

GlContext::GlContext(const SdlVideo& /*video*/, Size size, bool shared)
    : window_(nullptr, SDL_DestroyWindow), context_(nullptr, SDL_GL_DeleteContext) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, shared ? 1 : 0);
  // macOS has no core profile that is not forward-compatible.
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG |
                                                (debugs_gl() ? SDL_GL_CONTEXT_DEBUG_FLAG : 0));
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  for (const auto channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  window_.reset(SDL_CreateWindow(
      shared ? "" : "Motes", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
      size.height,
      SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (!window_) fail_with_sdl_error("OpenGL is not available");
  for (const auto& [major, minor] : gl_versions) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    context_.reset(SDL_GL_CreateContext(window()));
    if (context_) break;
  }
  if (!context_)
    fail_with_sdl_error("drawing needs OpenGL 3.1, which this graphics driver does not offer");
  if (!shared && gladLoadGL(reinterpret_cast<GLADloadfunc>(SDL_GL_GetProcAddress)) == 0) {
    fail_with_sdl_error("OpenGL's functions cannot be loaded");
  }
  if (debugs_gl() && GLAD_GL_KHR_debug != 0) {
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(abort_on_error, nullptr);
  }
}

void GlContext::make_current() const {
  if (SDL_GL_MakeCurrent(window(), handle()) != 0)
    fail_with_sdl_error("the OpenGL context cannot be used");
}

void GlContext::release() const { SDL_GL_MakeCurrent(window(), nullptr); }

Size GlContext::size_in_pixels() const {
  Size size;
  SDL_GL_GetDrawableSize(window(), &size.width, &size.height);
  return size;
}

float GlContext::pixels_per_point() const {
  int points = 0;
  SDL_GetWindowSize(window(), &points, nullptr);
  return static_cast<float>(size_in_pixels().width) / static_cast<float>(std::max(points, 1));
}

}  // namespace motes

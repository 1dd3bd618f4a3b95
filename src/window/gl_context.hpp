#pragma once

#include <memory>

#include "core/image.hpp"

struct SDL_Window;

namespace motes {

/// SDL's video system, for as long as this lives. There can be one at a time.
class SdlVideo {
 public:
  enum class Mode { display, offscreen };

  /// Throws if the mode is not to be had.
  explicit SdlVideo(Mode mode);
  ~SdlVideo();
  SdlVideo(const SdlVideo&) = delete;
  SdlVideo& operator=(const SdlVideo&) = delete;
};

/// A window, hidden at first, with an OpenGL context: 4.3 if possible, and at least 3.1.
class GlContext {
 public:
  /// Leaves the context current. With `shared`, it sees the buffers of the one that was current.
  GlContext(const SdlVideo& sdl, Size size, bool shared = false);

  void make_current() const;
  /// Lets another thread make it current.
  void release() const;

  /// It stays the same while the window is minimized.
  Size size_in_pixels() const;
  /// SDL measures windows and the mouse in points, which on Wayland may be several pixels each.
  float pixels_per_point() const;

  SDL_Window* window() const { return window_.get(); }
  void* handle() const { return context_.get(); }

 private:
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
  std::unique_ptr<void, void (*)(void*)> context_;
};

/// Makes a context, if there is one, current on this thread while it lives.
class CurrentContext {
 public:
  explicit CurrentContext(const GlContext* context) : context_(context) {
    if (context_ != nullptr) context_->make_current();
  }
  ~CurrentContext() {
    if (context_ != nullptr) context_->release();
  }
  CurrentContext(const CurrentContext&) = delete;
  CurrentContext& operator=(const CurrentContext&) = delete;

 private:
  const GlContext* context_;
};

/// OpenGL without a display.
struct OffscreenGl {
  SdlVideo sdl{SdlVideo::Mode::offscreen};
  GlContext context{sdl, {16, 16}};
};

}  // namespace motes

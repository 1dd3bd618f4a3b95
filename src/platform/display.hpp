#pragma once

#include <functional>

struct SDL_Window;
union SDL_Event;

/// What SDL leaves to the window system. This part of the platform layer is a library of its own,
/// `motes_display`, so that programs without a window do not need SDL.
namespace motes {

/// Tells SDL which window systems to try, and how to introduce Motes to them. Call it before
/// SDL_Init.
void configure_window_system();

/// The name of SDL's video driver that gives an OpenGL context without showing a window.
const char* offscreen_video_driver();

/// Makes `wait_for_event` return, so that the window draws a frame. Any thread may call it.
void wake_window();

/// Like SDL_WaitEventTimeout, but safe to wake when the display is lost. A negative time means no
/// limit.
bool wait_for_event(SDL_Event& event, int milliseconds);

/// Like SDL_PollEvent, but only for the events that `wait_for_event` has already read.
bool take_queued_event(SDL_Event& event);

/// Lets the program save its work when the display server ends. On X11, the call that notices the
/// loss never returns, so the program cannot unwind and exit in the normal way.
class DisplayLossGuard {
 public:
  /// `on_loss` runs on the thread that constructs the guard, must not use the display, and returns
  /// the process's exit status. There can be one guard at a time.
  DisplayLossGuard(SDL_Window* window, std::function<int()> on_loss);
  ~DisplayLossGuard();
  DisplayLossGuard(const DisplayLossGuard&) = delete;
  DisplayLossGuard& operator=(const DisplayLossGuard&) = delete;

  /// Runs `on_loss` and exits if another thread has noticed the loss. Call it before each frame.
  static void exit_if_lost();
  /// For use within `on_loss`: lets the calling thread draw off screen with an SDL_GLContext.
  static void make_current_without_window(void* gl_context);
};

}  // namespace motes

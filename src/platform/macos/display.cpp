#include "platform/display.hpp"

#include <SDL.h>

#include <stdexcept>

namespace motes {
namespace {

/// Command does what Ctrl does on other systems. The rest of Motes sees only Ctrl.
void treat_command_as_ctrl(SDL_Event& event) {
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return;
  Uint16& modifiers = event.key.keysym.mod;
  if ((modifiers & KMOD_GUI) != 0)
    modifiers = static_cast<Uint16>((modifiers & ~KMOD_GUI) | KMOD_LCTRL);
}

}  // namespace

// There is one window system, and SDL's defaults suit it.
void configure_window_system() {}

// SDL's own off-screen driver needs EGL, which macOS lacks. The window just stays hidden.
const char* offscreen_video_driver() { return "cocoa"; }

void wake_window() {
  SDL_Event event{};
  event.type = SDL_USEREVENT;
  if (SDL_HasEvent(SDL_USEREVENT) == SDL_FALSE) SDL_PushEvent(&event);
}

bool take_queued_event(SDL_Event& event) {
  if (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) != 1) return false;
  treat_command_as_ctrl(event);
  return true;
}

bool wait_for_event(SDL_Event& event, int milliseconds) {
  if (SDL_WaitEventTimeout(&event, milliseconds) == 0) return false;
  treat_command_as_ctrl(event);
  return true;
}

// A program does not outlive the window server, so there is no loss to guard against.
DisplayLossGuard::DisplayLossGuard(SDL_Window* /*window*/, std::function<int()> /*on_loss*/) {}
DisplayLossGuard::~DisplayLossGuard() = default;
void DisplayLossGuard::exit_if_lost() {}

void DisplayLossGuard::make_current_without_window(void* /*gl_context*/) {
  throw std::runtime_error("the picture cannot be drawn now that the display is gone");
}

}  // namespace motes

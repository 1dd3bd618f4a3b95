#include "platform/display.hpp"

#include <SDL.h>
#include <SDL_syswm.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <utility>

namespace motes {
namespace {

/// The state of the DisplayLossGuard. Xlib's error handler can reach nothing but a global.
struct X11Guard {
  Display* display = nullptr;  ///< Null without a guard, and on Wayland.
  std::function<int()> on_loss;
  std::thread::id window_thread;
  XIOErrorHandler previous_handler = nullptr;
  std::atomic<bool> lost = false;
  std::atomic<bool> pumping = false;  ///< Whether SDL is reading events from the server.
} x11_guard;

/// There is one for the process, like SDL's event queue.
int wake_counter() {
  static const int counter = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  return counter;
}

int on_connection_lost(Display* display) {
  XUnlockDisplay(display);  // Calls on other threads then fail, instead of waiting forever.
  x11_guard.lost = true;
  if (std::this_thread::get_id() == x11_guard.window_thread) DisplayLossGuard::exit_if_lost();
  wake_window();
  // If this returned, Xlib would end the process while the window's thread is saving.
  while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

/// SDL reads events with XCheckIfEvent. If that call notices the server's end, it keeps a lock
/// that drawing on another thread needs. XPending does not, so it looks first.
void pump_x11_events() {
  XPending(x11_guard.display);
  x11_guard.pumping = true;
  SDL_PumpEvents();
  x11_guard.pumping = false;
}

}  // namespace

void configure_window_system() {
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  // Wayland finds the desktop entry, and with it the icon, by this name.
  SDL_setenv("SDL_VIDEO_WAYLAND_WMCLASS", "org.motes.Motes", 0);

  // Without a list, SDL settles for a driver that shows nothing, and the window would never appear.
  const std::string_view first_driver = SDL_GetVideoDriver(0);
  if (first_driver != "x11" && first_driver != "wayland") return;
  // Wayland's library complains on standard error if this variable is not set.
  const bool may_have_wayland = SDL_getenv("XDG_RUNTIME_DIR") != nullptr;
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, may_have_wayland ? "x11,wayland" : "x11",
                          SDL_HINT_DEFAULT);
}

const char* offscreen_video_driver() { return "offscreen"; }

void wake_window() {
  SDL_Event event{};
  event.type = SDL_USEREVENT;
  if (SDL_HasEvent(SDL_USEREVENT) == SDL_FALSE) SDL_PushEvent(&event);
  eventfd_write(wake_counter(), 1);
}

bool take_queued_event(SDL_Event& event) {
  return SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;
}

bool wait_for_event(SDL_Event& event, int milliseconds) {
  if (x11_guard.display == nullptr) return SDL_WaitEventTimeout(&event, milliseconds) != 0;
  // If SDL did the waiting, it would be woken through the X server, and the server's end would then
  // stop any thread that calls `wake_window`. So the wait happens here. The counter is reset before
  // the queue is checked, so that no wake-up falls between the two.
  eventfd_t wakes = 0;
  eventfd_read(wake_counter(), &wakes);
  pump_x11_events();
  if (SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT) == SDL_FALSE) {
    std::array<pollfd, 2> sources{
        {{XConnectionNumber(x11_guard.display), POLLIN, 0}, {wake_counter(), POLLIN, 0}}};
    poll(sources.data(), sources.size(), milliseconds);
    pump_x11_events();
  }
  return take_queued_event(event);
}

DisplayLossGuard::DisplayLossGuard(SDL_Window* window, std::function<int()> on_loss) {
  SDL_SysWMinfo info{};
  SDL_VERSION(&info.version)
  if (SDL_GetWindowWMInfo(window, &info) == SDL_FALSE || info.subsystem != SDL_SYSWM_X11) return;
  x11_guard.display = info.info.x11.display;
  x11_guard.on_loss = std::move(on_loss);
  x11_guard.window_thread = std::this_thread::get_id();
  x11_guard.previous_handler = XSetIOErrorHandler(on_connection_lost);
}

DisplayLossGuard::~DisplayLossGuard() {
  if (x11_guard.display == nullptr) return;
  XSetIOErrorHandler(x11_guard.previous_handler);
  x11_guard.display = nullptr;
}

void DisplayLossGuard::exit_if_lost() {
  if (!x11_guard.lost) return;
  const int status = x11_guard.on_loss();
  std::fflush(nullptr);
  std::_Exit(status);  // Destructors would use the display.
}

void DisplayLossGuard::make_current_without_window(void* gl_context) {
  // GLX allows this since OpenGL 3.0, but SDL does not offer it.
  using MakeCurrent = Bool (*)(Display*, XID draw, XID read, void* context);
  const auto make_current =
      reinterpret_cast<MakeCurrent>(SDL_GL_GetProcAddress("glXMakeContextCurrent"));
  if (x11_guard.pumping || make_current == nullptr ||
      make_current(x11_guard.display, None, None, gl_context) == 0)
    throw std::runtime_error("the picture cannot be drawn now that the display is gone");
}

}  // namespace motes

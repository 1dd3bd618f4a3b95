// Xlib defines `Window`, `Status` and `None`, so this file is compiled by itself.
#include "app/x11_connection.hpp"

#include <SDL.h>
#include <SDL_syswm.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <utility>

#include "app/event_wait.hpp"

namespace motes {
namespace {

/// Xlib's handler can reach nothing but a global.
struct X11Watch {
  Display* display = nullptr;
  std::function<int()> last_act;
  std::thread::id window_thread;
  XIOErrorHandler earlier_handler = nullptr;
  std::atomic<bool> lost = false;
} x11_watch;

int on_connection_lost(Display* display) {
  XUnlockDisplay(display);  // Calls on other threads then fail, instead of waiting for ever.
  x11_watch.lost = true;
  if (std::this_thread::get_id() == x11_watch.window_thread) X11Connection::end_process_if_lost();
  wake_window();
  // If this returned, Xlib would end the process under the window's thread.
  while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

}  // namespace

X11Connection::X11Connection(const GlContext& context, std::function<int()> last_act) {
  SDL_SysWMinfo info{};
  SDL_VERSION(&info.version)
  if (SDL_GetWindowWMInfo(context.window(), &info) == SDL_FALSE || info.subsystem != SDL_SYSWM_X11)
    return;
  x11_watch.display = info.info.x11.display;
  x11_watch.last_act = std::move(last_act);
  x11_watch.window_thread = std::this_thread::get_id();
  x11_watch.earlier_handler = XSetIOErrorHandler(on_connection_lost);
  socket_ = XConnectionNumber(x11_watch.display);
}

X11Connection::~X11Connection() {
  if (socket_) XSetIOErrorHandler(x11_watch.earlier_handler);
}

void X11Connection::end_process_if_lost() {
  if (!x11_watch.lost) return;
  const int status = x11_watch.last_act();
  std::fflush(nullptr);
  std::_Exit(status);  // Destructors would use the display.
}

void X11Connection::make_current_without_window(const GlContext& context) {
  // GLX allows this since OpenGL 3.0, but SDL does not offer it.
  using MakeCurrent = Bool (*)(Display*, XID draw, XID read, void* context);
  const auto make_current =
      reinterpret_cast<MakeCurrent>(SDL_GL_GetProcAddress("glXMakeContextCurrent"));
  if (make_current == nullptr || make_current(x11_watch.display, None, None, context.handle()) == 0)
    throw std::runtime_error("the picture cannot be drawn now that the display is gone");
}

}  // namespace motes

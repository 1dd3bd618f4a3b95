#include "platform/display.hpp"

#include <SDL.h>

#include "platform/windows/win32.hpp"

// The drivers of a laptop with two GPUs give the faster one to a program that exports these.
extern "C" {
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;
}

namespace motes {
namespace {

/// Closes the window on Ctrl+C, or along with its terminal. Windows calls this on a new thread.
BOOL WINAPI ask_window_to_close(DWORD request) {
  SDL_Event event{};
  event.type = SDL_QUIT;
  if (SDL_PushEvent(&event) != 1) return FALSE;
  // If the terminal is closing, the process ends when this returns, and otherwise after five
  // seconds.
  if (request != CTRL_C_EVENT && request != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void configure_window_system() {
  // Sizes are then in points, which follow each display's scale, and drawing has all the pixels.
  SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
  SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
  // SDL's own handler would not wake a window that is waiting for events.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SetConsoleCtrlHandler(ask_window_to_close, TRUE);
}

// OpenGL needs a window here, which stays hidden.
const char* offscreen_video_driver() { return "windows"; }

void wake_window() {
  SDL_Event event{};
  event.type = SDL_USEREVENT;
  if (SDL_HasEvent(SDL_USEREVENT) == SDL_FALSE) SDL_PushEvent(&event);
}

bool wait_for_event(SDL_Event& event, int milliseconds) {
  return SDL_WaitEventTimeout(&event, milliseconds) != 0;
}

bool take_queued_event(SDL_Event& event) {
  return SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;
}

// The desktop never ends under a running program, so there is nothing to guard against.
DisplayLossGuard::DisplayLossGuard(SDL_Window* /*window*/, std::function<int()> /*on_loss*/) {}
DisplayLossGuard::~DisplayLossGuard() = default;
void DisplayLossGuard::exit_if_lost() {}
void DisplayLossGuard::make_current_without_window(void* /*gl_context*/) {}

}  // namespace motes

#include "app/event_wait.hpp"

#include <SDL.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <array>

namespace motes {
namespace {

/// There is one for the process, like the event queue that it belongs to.
int wake_counter() {
  static const int counter = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  return counter;
}

}  // namespace

void wake_window() {
  SDL_Event event{};
  event.type = SDL_USEREVENT;
  if (SDL_HasEvent(SDL_USEREVENT) == SDL_FALSE) SDL_PushEvent(&event);
  eventfd_write(wake_counter(), 1);
}

bool wait_for_event(SDL_Event& event, int milliseconds, std::optional<int> x11_socket) {
  if (!x11_socket) return SDL_WaitEventTimeout(&event, milliseconds) != 0;
  // Emptied before the queue is looked at, so that no wake-up falls between the two.
  eventfd_t wakes = 0;
  eventfd_read(wake_counter(), &wakes);
  SDL_PumpEvents();
  if (SDL_HasEvents(SDL_FIRSTEVENT, SDL_POLLSENTINEL - 1) == SDL_FALSE &&
      SDL_HasEvent(SDL_USEREVENT) == SDL_FALSE) {
    std::array<pollfd, 2> sources{{{*x11_socket, POLLIN, 0}, {wake_counter(), POLLIN, 0}}};
    poll(sources.data(), sources.size(), milliseconds);
  }
  return SDL_PollEvent(&event) != 0;
}

}  // namespace motes

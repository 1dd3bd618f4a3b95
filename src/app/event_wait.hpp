#pragma once

#include <optional>

union SDL_Event;

namespace motes {

/// Makes the window draw a frame. Any thread may call it.
void wake_window();

/// Like SDL_WaitEventTimeout; a negative time means no limit. While SDL itself waits on X11,
/// `wake_window` goes through the X server, whose end would then strike any thread that has news.
/// So on X11, pass the server's socket, and the wait happens here.
bool wait_for_event(SDL_Event& event, int milliseconds, std::optional<int> x11_socket);

}  // namespace motes

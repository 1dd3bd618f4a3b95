#pragma once

#include "app/settings.hpp"

struct SDL_Window;

/// Where the window is on the desktop, from one launch to the next.
namespace motes {

/// A size that suits the first display.
Size usual_window_size();
/// Does nothing if that place is on none of today's displays.
void restore_placement(SDL_Window* window, const Settings& settings);
void remember_placement(SDL_Window* window, Settings& settings);

}  // namespace motes

#pragma once

#include "app/session/settings.hpp"

struct SDL_Window;

/// Where the window is on the desktop, from one launch to the next.
namespace motes {

/// A size that suits the first display.
Size default_window_size();
/// Shows the window where it was, unless that is on none of today's displays, and wholly on screen.
void show_in_remembered_place(SDL_Window* window, const Settings& settings);
/// Makes the window fill a display, counted from 1, or else the one that it is on. Throws
/// InputError, with a list of the displays, if there is no such display.
void fill_display(SDL_Window* window, std::optional<int> display);
void remember_placement(SDL_Window* window, Settings& settings);

}  // namespace motes

#include "app/placement.hpp"

#include "app/ui/gui.hpp"

namespace motes {

Size usual_window_size() {
  const float scale = ui::scale_for_display(0);
  SDL_Rect room{0, 0, 1280, 800};
  SDL_GetDisplayUsableBounds(0, &room);
  return {std::min(static_cast<int>(1440 * scale), room.w * 15 / 16),
          std::min(static_cast<int>(900 * scale), room.h * 15 / 16)};
}

void restore_placement(SDL_Window* window, const Settings& settings) {
  constexpr int least_side = 200;
  const Value& place = settings["window"];
  for (int display = 0; place.list().size() == 4 && display < SDL_GetNumVideoDisplays();
       ++display) {
    const SDL_Rect wanted{place[0].integer(), place[1].integer(), place[2].integer(),
                          place[3].integer()};
    const SDL_Point middle{wanted.x + wanted.w / 2, wanted.y + wanted.h / 2};
    SDL_Rect room{};
    SDL_GetDisplayUsableBounds(display, &room);
    if (SDL_PointInRect(&middle, &room) == SDL_FALSE || std::min(wanted.w, wanted.h) < least_side)
      continue;
    const Size size{std::min(wanted.w, room.w), std::min(wanted.h, room.h)};
    SDL_SetWindowSize(window, size.width, size.height);
    SDL_SetWindowPosition(window, std::clamp(wanted.x, room.x, room.x + room.w - size.width),
                          std::clamp(wanted.y, room.y, room.y + room.h - size.height));
  }
  if (settings["maximized"].flag()) SDL_MaximizeWindow(window);
}

void remember_placement(SDL_Window* window, Settings& settings) {
  const Uint32 flags = SDL_GetWindowFlags(window);
  if ((flags & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MINIMIZED)) != 0) return;
  settings.set("maximized", (flags & SDL_WINDOW_MAXIMIZED) != 0);
  if (settings["maximized"].flag()) return;
  SDL_Rect place{};
  SDL_GetWindowPosition(window, &place.x, &place.y);
  SDL_GetWindowSize(window, &place.w, &place.h);
  settings.set("window", Value::List{place.x, place.y, place.w, place.h});
}

}  // namespace motes

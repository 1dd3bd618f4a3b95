#include "app/desktop/placement.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/ui/gui.hpp"
#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {
namespace {

SDL_Rect place_of(SDL_Window* window) {
  SDL_Rect place{};
  SDL_GetWindowPosition(window, &place.x, &place.y);
  SDL_GetWindowSize(window, &place.w, &place.h);
  return place;
}

/// The usable part of the display that the middle of a place is on, if it is on any.
std::optional<SDL_Rect> room_around(SDL_Rect place) {
  const SDL_Point middle{place.x + place.w / 2, place.y + place.h / 2};
  for (int display = 0; display < SDL_GetNumVideoDisplays(); ++display) {
    SDL_Rect room{};
    SDL_GetDisplayUsableBounds(display, &room);
    if (SDL_PointInRect(&middle, &room) == SDL_TRUE) return room;
  }
  return std::nullopt;
}

std::optional<SDL_Rect> remembered_place(const Settings& settings) {
  constexpr int min_side = 200;
  const Value& numbers = settings["window"];
  if (numbers.list().size() != 4) return std::nullopt;
  const SDL_Rect place{numbers[0].integer(), numbers[1].integer(), numbers[2].integer(),
                       numbers[3].integer()};
  if (std::min(place.w, place.h) < min_side || !room_around(place)) return std::nullopt;
  return place;
}

/// Puts the window's content as near to a place as leaves it and its frame on the display.
void move_within_display(SDL_Window* window, SDL_Rect wanted) {
  const std::optional<SDL_Rect> display = room_around(wanted);
  if (!display) return;
  int top = 0;
  int left = 0;
  int bottom = 0;
  int right = 0;
  SDL_GetWindowBordersSize(window, &top, &left, &bottom, &right);
  const SDL_Rect room{display->x + left, display->y + top, display->w - left - right,
                      display->h - top - bottom};
  wanted.w = std::min(wanted.w, room.w);
  wanted.h = std::min(wanted.h, room.h);
  wanted.x = std::clamp(wanted.x, room.x, room.x + room.w - wanted.w);
  wanted.y = std::clamp(wanted.y, room.y, room.y + room.h - wanted.h);
  const SDL_Rect now = place_of(window);
  if (SDL_RectEquals(&now, &wanted) == SDL_TRUE) return;
  SDL_SetWindowSize(window, wanted.w, wanted.h);
  SDL_SetWindowPosition(window, wanted.x, wanted.y);
}

}  // namespace

Size default_window_size() {
  const float scale = ui::scale_for_display(0);
  SDL_Rect room{0, 0, 1280, 800};
  SDL_GetDisplayUsableBounds(0, &room);
  return {std::min(static_cast<int>(1440 * scale), room.w * 15 / 16),
          std::min(static_cast<int>(900 * scale), room.h * 15 / 16)};
}

void show_in_remembered_place(SDL_Window* window, const Settings& settings) {
  const std::optional<SDL_Rect> remembered = remembered_place(settings);
  if (remembered) move_within_display(window, *remembered);
  if (settings["maximized"].flag()) SDL_MaximizeWindow(window);
  SDL_ShowWindow(window);
  if (settings["maximized"].flag()) return;
  // The window manager has put the frame where the content should be, and only now tells its size.
  SDL_PumpEvents();
  move_within_display(window, remembered.value_or(place_of(window)));
}

void fill_display(SDL_Window* window, std::optional<int> display) {
  if (display > SDL_GetNumVideoDisplays()) {
    std::vector<std::string> displays;
    for (int index = 0; index < SDL_GetNumVideoDisplays(); ++index) {
      SDL_Rect bounds{};
      SDL_GetDisplayBounds(index, &bounds);
      displays.push_back(fmt::format("{} ({}x{})", index + 1, bounds.w, bounds.h));
    }
    throw InputError(
        fmt::format("--display is {}, but the displays are {}", *display, joined(displays)));
  }
  if (display) {
    const auto place =
        static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(static_cast<Uint32>(*display - 1)));
    SDL_SetWindowPosition(window, place, place);
  }
  SDL_SetWindowFullscreen(window, SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void remember_placement(SDL_Window* window, Settings& settings) {
  const Uint32 flags = SDL_GetWindowFlags(window);
  if ((flags & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MINIMIZED)) != 0) return;
  settings.set("maximized", (flags & SDL_WINDOW_MAXIMIZED) != 0);
  if (settings["maximized"].flag()) return;
  const SDL_Rect place = place_of(window);
  settings.set("window", Value::List{place.x, place.y, place.w, place.h});
}

}  // namespace motes

#include "app/actions.hpp"

#include <SDL.h>

#include <string_view>

namespace motes {

std::optional<Action> shortcut_of(const SDL_Event& event) {
  // Some layouts need Shift for a full stop, so only the typed text tells.
  if (event.type == SDL_TEXTINPUT && std::string_view(event.text.text) == ".") return Action::step;
  if (event.type != SDL_KEYDOWN || event.key.repeat != 0) return std::nullopt;
  const SDL_Keysym key = event.key.keysym;
  if ((key.mod & (KMOD_ALT | KMOD_GUI)) != 0) return std::nullopt;
  if ((key.mod & KMOD_CTRL) != 0) {
    switch (key.sym) {
      case SDLK_o: return Action::open;
      case SDLK_s: return Action::save;
      case SDLK_q: return Action::quit;
      case SDLK_PLUS:
      case SDLK_EQUALS: return Action::larger;
      case SDLK_MINUS: return Action::smaller;
      default: return std::nullopt;
    }
  }
  switch (key.sym) {
    case SDLK_SPACE: return Action::play_pause;
    case SDLK_r: return (key.mod & KMOD_SHIFT) != 0 ? Action::reseed : Action::restart;
    case SDLK_f: return Action::fit;
    case SDLK_p: return Action::toggle_panel;
    case SDLK_h: return Action::hide_panels;
    case SDLK_F1: return Action::help;
    case SDLK_F11: return Action::full_screen;
    case SDLK_F12: return Action::screenshot;
    default: return std::nullopt;
  }
}

}  // namespace motes

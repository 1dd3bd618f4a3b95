#include "app/actions.hpp"

#include <SDL.h>

#include <string_view>

namespace motes {

std::optional<Action> shortcut_of(const SDL_Event& event) {
  // Some layouts need Shift for a period, so only the typed text tells.
  if (event.type == SDL_TEXTINPUT && std::string_view(event.text.text) == ".") return Action::step;
  if (event.type != SDL_KEYDOWN) return std::nullopt;
  const SDL_Keysym key = event.key.keysym;
  if (event.key.repeat != 0 && key.sym != SDLK_LEFT && key.sym != SDLK_RIGHT) return std::nullopt;
  const bool shifted = (key.mod & KMOD_SHIFT) != 0;
  if ((key.mod & (KMOD_ALT | KMOD_GUI)) != 0) return std::nullopt;
  if ((key.mod & KMOD_CTRL) != 0) {
    switch (key.sym) {
      case SDLK_o: return Action::open;
      case SDLK_s: return Action::save;
      case SDLK_e: return Action::export_media;
      case SDLK_z: return shifted ? Action::redo : Action::undo;
      case SDLK_y: return Action::redo;
      case SDLK_q: return Action::quit;
      case SDLK_PLUS:
      case SDLK_EQUALS: return Action::larger;
      case SDLK_MINUS: return Action::smaller;
      case SDLK_0: return Action::usual_size;
      default: return std::nullopt;
    }
  }
  switch (key.sym) {
    case SDLK_SPACE: return Action::play_pause;
    case SDLK_r: return shifted ? Action::reseed : Action::restart;
    case SDLK_f: return Action::fit;
    case SDLK_p: return Action::toggle_panel;
    case SDLK_h: return Action::hide_panels;
    case SDLK_F1: return Action::help;
    case SDLK_F11: return Action::full_screen;
    case SDLK_F12: return shifted ? Action::record : Action::screenshot;
    case SDLK_g: return Action::gallery;
    case SDLK_t: return Action::tour;
    case SDLK_e: return Action::explore;
    case SDLK_s: return Action::surprise;
    case SDLK_m: return Action::plots;
    case SDLK_LEFT: return Action::back;
    case SDLK_RIGHT: return Action::forward;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return Action::accept;
    case SDLK_ESCAPE: return Action::leave;
    default: return std::nullopt;
  }
}

}  // namespace motes

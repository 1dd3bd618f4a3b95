#include "app/desktop/actions.hpp"

#include <SDL.h>

#include <string_view>

namespace motes {
namespace {

bool layout_has(SDL_Keycode key) { return SDL_GetScancodeFromKey(key) != SDL_SCANCODE_UNKNOWN; }

/// What a key stands for in shortcuts: what it types, or, if the layout has no key for a shortcut's
/// character, what a US keyboard has in that position.
SDL_Keycode shortcut_key(SDL_Keysym key) {
  if (key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
    const SDL_Keycode letter = SDLK_a + (key.scancode - SDL_SCANCODE_A);
    return layout_has(letter) ? key.sym : letter;
  }
  const bool num_lock = (key.mod & KMOD_NUM) != 0;
  switch (key.scancode) {
    case SDL_SCANCODE_6:  // AZERTY has its minus here, but SDL reports the top row as digits.
      return layout_has(SDLK_MINUS) || (key.mod & KMOD_CTRL) == 0 ? key.sym : SDLK_MINUS;
    case SDL_SCANCODE_MINUS: return layout_has(SDLK_MINUS) ? key.sym : SDLK_MINUS;
    case SDL_SCANCODE_EQUALS:
      return layout_has(SDLK_EQUALS) || layout_has(SDLK_PLUS) ? key.sym : SDLK_PLUS;
    case SDL_SCANCODE_KP_PLUS: return SDLK_PLUS;
    case SDL_SCANCODE_KP_MINUS: return SDLK_MINUS;
    case SDL_SCANCODE_KP_0: return SDLK_0;
    case SDL_SCANCODE_KP_ENTER: return SDLK_RETURN;
    case SDL_SCANCODE_KP_4: return num_lock ? key.sym : SDLK_LEFT;
    case SDL_SCANCODE_KP_6: return num_lock ? key.sym : SDLK_RIGHT;
    default: return key.sym;
  }
}

std::optional<Action> shortcut_with_ctrl(SDL_Keycode key, bool shifted) {
  switch (key) {
    case SDLK_o: return Action::open;
    case SDLK_s: return Action::save;
    case SDLK_n: return Action::new_rule;
    case SDLK_e: return Action::export_media;
    case SDLK_z: return shifted ? Action::redo : Action::undo;
    case SDLK_y: return Action::redo;
    case SDLK_c: return Action::copy;
    case SDLK_x: return Action::cut;
    case SDLK_v: return Action::paste;
    case SDLK_a: return Action::select_all;
    case SDLK_k: return Action::search;
    case SDLK_q: return Action::quit;
    case SDLK_PLUS:
    case SDLK_EQUALS: return Action::larger;
    case SDLK_MINUS: return Action::smaller;
    case SDLK_0: return Action::default_size;
    default: return std::nullopt;
  }
}

std::optional<Action> shortcut_without_ctrl(SDL_Keycode key, bool shifted) {
  switch (key) {
    case SDLK_SPACE: return Action::play_pause;
    case SDLK_r: return shifted ? Action::reseed : Action::restart;
    case SDLK_f: return Action::fit;
    case SDLK_l: return shifted ? Action::shuffle_look : Action::look;
    case SDLK_p: return Action::toggle_panel;
    case SDLK_c: return Action::toggle_rule;
    case SDLK_h: return Action::hide_panels;
    case SDLK_F1: return Action::help;
    case SDLK_F11: return Action::full_screen;
    case SDLK_F12: return shifted ? Action::record : Action::screenshot;
    case SDLK_g: return Action::gallery;
    case SDLK_t: return Action::tour;
    case SDLK_e: return Action::explore;
    case SDLK_s: return Action::surprise;
    case SDLK_m: return Action::plots;
    case SDLK_a: return Action::lanes;
    case SDLK_k: return Action::key_camera;
    case SDLK_DELETE:
    case SDLK_BACKSPACE: return Action::delete_key;
    case SDLK_LEFT: return Action::back;
    case SDLK_RIGHT: return Action::forward;
    case SDLK_RETURN: return Action::accept;
    case SDLK_ESCAPE: return Action::leave;
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<Action> shortcut_of(const SDL_Event& event) {
  // Some layouts need Shift for a period, so only the typed text tells.
  if (event.type == SDL_TEXTINPUT && std::string_view(event.text.text) == ".") return Action::step;
  if (event.type != SDL_KEYDOWN) return std::nullopt;
  const SDL_Keysym pressed = event.key.keysym;
  if ((pressed.mod & (KMOD_ALT | KMOD_GUI)) != 0) return std::nullopt;
  const bool shifted = (pressed.mod & KMOD_SHIFT) != 0;
  const bool with_ctrl = (pressed.mod & KMOD_CTRL) != 0;
  // Other scripts often have a letter where the period would be.
  if (pressed.scancode == SDL_SCANCODE_PERIOD && pressed.sym > SDLK_DELETE && !layout_has(SDLK_a) &&
      !shifted && !with_ctrl)
    return Action::step;
  const SDL_Keycode key = shortcut_key(pressed);
  if (event.key.repeat != 0 && key != SDLK_LEFT && key != SDLK_RIGHT) return std::nullopt;
  return with_ctrl ? shortcut_with_ctrl(key, shifted) : shortcut_without_ctrl(key, shifted);
}

bool asks_to_quit(const SDL_Event& event) {
  return event.type == SDL_QUIT || shortcut_of(event) == Action::quit ||
         (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE);
}

std::optional<std::size_t> tool_chosen_by(const SDL_Event& event) {
  // The text covers the keypad, and the key covers top rows that type no digits without Shift.
  SDL_Keycode digit = 0;
  if (event.type == SDL_TEXTINPUT) digit = static_cast<unsigned char>(event.text.text[0]);
  if (event.type == SDL_KEYDOWN &&
      (event.key.keysym.mod & (KMOD_CTRL | KMOD_SHIFT | KMOD_ALT | KMOD_GUI)) == 0)
    digit = event.key.keysym.sym;
  if (digit < SDLK_1 || digit > SDLK_9) return std::nullopt;
  return static_cast<std::size_t>(digit - SDLK_1);
}

}  // namespace motes

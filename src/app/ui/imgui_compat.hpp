#pragma once

// The calls that differ between Debian 12's Dear ImGui 1.86 and current releases.

#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <bit>
#include <cstdint>
#include <utility>

namespace motes::ui {

/// The devices as of the last event that was fed.
struct InputState {
  ImVec2 mouse{-FLT_MAX, -FLT_MAX};
  Uint32 buttons = 0;
  Uint16 modifiers = 0;
};

inline void impose([[maybe_unused]] const InputState& input) {
#if IMGUI_VERSION_NUM < 18700
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = input.mouse;
  io.MouseDown[0] = (input.buttons & SDL_BUTTON_LMASK) != 0;
  io.MouseDown[1] = (input.buttons & SDL_BUTTON_RMASK) != 0;
  io.MouseDown[2] = (input.buttons & SDL_BUTTON_MMASK) != 0;
  io.KeyCtrl = (input.modifiers & KMOD_CTRL) != 0;
  io.KeyShift = (input.modifiers & KMOD_SHIFT) != 0;
  // The back end takes Ctrl+A and its like by position, even where the layout has those letters.
  for (const auto& [key, letter] : {std::pair{ImGuiKey_A, SDLK_a},
                                    {ImGuiKey_C, SDLK_c},
                                    {ImGuiKey_V, SDLK_v},
                                    {ImGuiKey_X, SDLK_x},
                                    {ImGuiKey_Y, SDLK_y},
                                    {ImGuiKey_Z, SDLK_z}}) {
    const SDL_Scancode place = SDL_GetScancodeFromKey(letter);
    io.KeyMap[key] = place != SDL_SCANCODE_UNKNOWN ? place : SDL_SCANCODE_A + (letter - SDLK_a);
  }
#else
  // Spreading the events over frames would let a shortcut overtake the typing before it.
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
}

inline bool escape_pressed() {
#if IMGUI_VERSION_NUM < 18700
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
#else
  return ImGui::IsKeyPressed(ImGuiKey_Escape);
#endif
}

/// 1 if Down was pressed or has repeated, -1 for Up, and else 0.
inline int arrows_pressed() {
#if IMGUI_VERSION_NUM < 18700
  const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key)); };
#else
  const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(key); };
#endif
  return (pressed(ImGuiKey_DownArrow) ? 1 : 0) - (pressed(ImGuiKey_UpArrow) ? 1 : 0);
}

/// Sends the keyboard's input to the text field that is drawn next.
inline void focus_next_field() {
  ImGui::SetKeyboardFocusHere();
#if IMGUI_VERSION_NUM > 19000 && IMGUI_VERSION_NUM < 19020
  // Debian 13's release, 1.90.1, ignores the request unless this window has the focus already.
  ImGuiContext& context = *ImGui::GetCurrentContext();
  context.NavFocusScopeId = context.CurrentFocusScopeId;
#endif
}

/// Keeps the wheel over the last item from scrolling its window.
inline void claim_wheel() {
#if IMGUI_VERSION_NUM < 18900
  ImGui::SetItemUsingMouseWheel();
#else
  ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
#endif
}

/// A pointer in some releases, and an integer in others.
inline ImTextureID texture_id(unsigned name) {
  return std::bit_cast<ImTextureID>(std::uintptr_t{name});
}

inline bool font_has(ImWchar character) {
#if IMGUI_VERSION_NUM < 19200
  return ImGui::GetFont()->FindGlyphNoFallback(character) != nullptr;
#else
  return ImGui::GetFont()->IsGlyphInFont(character);
#endif
}

inline void push_font(ImFont* font) {
#if IMGUI_VERSION_NUM < 19200
  ImGui::PushFont(font);
#else
  ImGui::PushFont(font, font->LegacySize);
#endif
}

}  // namespace motes::ui

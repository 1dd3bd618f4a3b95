#include "app/ui/gui.hpp"

#include <algorithm>

#include "app/ui/theme.hpp"

namespace motes::ui {

Gui::Gui(const GlContext& context, float scale) : context_(context), scale_(scale) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  apply_theme(scale);
  ImGui_ImplSDL2_InitForOpenGL(context.window(), context.handle());
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

// Each change of a button or key gets a frame of its own. ImGui 1.86 would miss a shorter one.
// Later releases would queue it, and a shortcut could then overtake the click before it.
bool Gui::feed(SDL_Event event) {
  if (event.type == SDL_MOUSEMOTION) {
    for (Sint32* coordinate : {&event.motion.x, &event.motion.y})
      *coordinate =
          static_cast<Sint32>(static_cast<float>(*coordinate) * context_.pixels_per_point());
  }
  ImGui_ImplSDL2_ProcessEvent(&event);
  switch (event.type) {
    case SDL_MOUSEMOTION: {
      input_.mouse = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
      // An item must be hovered for a frame before it can be pressed.
      SDL_Event next;
      return SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
             next.type > SDL_MOUSEMOTION && next.type <= SDL_MOUSEWHEEL;
    }
    case SDL_MOUSEBUTTONDOWN: input_.buttons |= SDL_BUTTON(event.button.button); return true;
    case SDL_MOUSEBUTTONUP: input_.buttons &= ~SDL_BUTTON(event.button.button); return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP: {
      input_.modifiers = event.key.keysym.mod;
      const SDL_Keycode key = event.key.keysym.sym;
      const bool types =
          key >= SDLK_SPACE && key < SDLK_DELETE && (input_.modifiers & KMOD_CTRL) == 0;
      return !types;
    }
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && input_.buttons == 0)
        input_.mouse = InputState().mouse;
      return false;
    default: return false;
  }
}

void Gui::begin_frame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  // The back end gives points, and no size at all to a minimized window, which may be recording.
  const auto [width, height] = context_.size_in_pixels();
  ImGui::GetIO().DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  ImGui::GetIO().DisplayFramebufferScale = {1, 1};
  impose(input_);
  ImGui::NewFrame();
}

void Gui::end_frame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

float scale_for_display(int display) {
  SDL_Rect bounds{};
  if (SDL_GetDisplayBounds(display, &bounds) != 0) return 1;
  const auto side = static_cast<float>(std::min(bounds.w, bounds.h));
  return std::clamp(std::floor(4 * side / 1080) / 4, 1.0f, 4.0f);
}

}  // namespace motes::ui

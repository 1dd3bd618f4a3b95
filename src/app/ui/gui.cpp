#include "app/ui/gui.hpp"

#include <algorithm>

#include "app/ui/theme.hpp"

namespace motes::ui {
namespace {

/// Whether a key only types a character, which then arrives as an event of its own.
bool types_character(const SDL_Keysym& key) {
  return key.sym >= SDLK_SPACE && key.sym < SDLK_DELETE && (key.mod & KMOD_CTRL) == 0;
}

/// The event that waits in the queue. If there is none, its type is SDL_FIRSTEVENT.
SDL_Event peek_next_event() {
  SDL_Event next{};
  SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
  return next;
}

}  // namespace

Gui::Gui(const GlContext& context, float scale) : context_(context), scale_(scale) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  // On macOS, the platform layer has already turned Command into Ctrl.
  ImGui::GetIO().ConfigMacOSXBehaviors = false;
  apply_theme(scale);
  ImGui_ImplSDL2_InitForOpenGL(context.window(), context.handle());
  ImGui_ImplOpenGL3_Init("#version 140");  // Every context from OpenGL 3.1 on accepts it.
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
  const SDL_Event next = peek_next_event();
  switch (event.type) {
    case SDL_MOUSEMOTION:
      input_.mouse = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
      // An item must be hovered for a frame before it can be pressed.
      if (next.type > SDL_MOUSEMOTION && next.type <= SDL_MOUSEWHEEL) return true;
      break;
    case SDL_MOUSEBUTTONDOWN: input_.buttons |= SDL_BUTTON(event.button.button); return true;
    case SDL_MOUSEBUTTONUP: input_.buttons &= ~SDL_BUTTON(event.button.button); return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      input_.modifiers = event.key.keysym.mod;
      if (!types_character(event.key.keysym)) return true;
      break;
    case SDL_TEXTINPUT: has_undrawn_text_ = true; break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && input_.buttons == 0)
        input_.mouse = InputState().mouse;
      break;
    default: break;
  }
  // A field must take what was typed before a key such as Escape or Tab leaves it.
  return has_undrawn_text_ && next.type == SDL_KEYDOWN && !types_character(next.key.keysym);
}

void Gui::begin_frame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  // The back end gives points, and no size at all to a minimized window, which may be recording.
  const auto [width, height] = context_.size_in_pixels();
  ImGui::GetIO().DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  ImGui::GetIO().DisplayFramebufferScale = {1, 1};
  ImGui::GetIO().KeySuper = (input_.modifiers & KMOD_GUI) != 0;  // The back end asks SDL directly.
  impose(input_);
  has_undrawn_text_ = false;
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

#pragma once

#include "app/ui/imgui_compat.hpp"
#include "window/gl_context.hpp"

namespace motes::ui {

/// Dear ImGui in a window, at one scale. It works in pixels, as OpenGL does, and not in points.
class Gui {
 public:
  Gui(const GlContext& context, float scale);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  float scale() const { return scale_; }

  /// Returns whether a frame must be drawn before the next event is fed.
  bool feed(SDL_Event event);
  void begin_frame();
  static void end_frame();

 private:
  const GlContext& context_;
  float scale_;
  InputState input_;
  bool has_undrawn_text_ = false;
};

/// The scale that suits a display, by its size: panels take the same share of a 4K screen as of a
/// 1080p one.
float scale_for_display(int display);

}  // namespace motes::ui

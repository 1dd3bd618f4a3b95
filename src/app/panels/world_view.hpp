#pragma once

#include "app/ui/widgets.hpp"
#include "render/camera.hpp"

namespace motes {

/// The world as the viewport shows it in this frame, for tools that draw over it.
struct WorldView {
  const Camera& camera;
  const Frame& frame;
  ui::Rect place;
  bool pointed = false;  ///< Whether the pointer is over the world, or a drag began there.
  bool pressed = false;  ///< Whether the left button is down, since it was pressed there.

  ImVec2 to_screen(Vec3 point) const;
  /// The point under a place of the screen that is as far from the eye as `beside`.
  Vec3 to_world(ImVec2 at, Vec3 beside) const;
  /// A brush that reaches so many pixels around the pointer.
  Brush brush_of(float pixels) const;

  /// The shifts to the periodic images of the world around the view. In 3-D there are none but 0.
  std::vector<Vec3> image_shifts() const;
  /// Calls `draw` with each place of the viewport at which a particle at this point is shown.
  void for_each_image(Vec3 point, const std::function<void(ImVec2)>& draw) const;

  /// White or black, whichever stands out from the background.
  ImU32 ink(float opacity = 1) const;
};

}  // namespace motes

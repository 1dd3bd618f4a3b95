#pragma once

#include <functional>
#include <optional>

#include "render/passes.hpp"

namespace motes {

/// Draws particles as one shaded surface. Each adds a smooth drop to a picture of the density, and
/// the surface is where that exceeds a threshold.
class Liquid {
 public:
  /// Adds the drops to the bound target, which holds that part of that camera's picture.
  using DrawDrops = std::function<void(const Camera& camera, Area part)>;

  /// Paints over the bound target, which holds `part`. `radius` is a particle's, in world units.
  /// With `is_coarse`, the density has half the resolution.
  void draw(const Camera& camera, Area part, float radius, bool is_coarse,
            const DrawDrops& draw_drops);

 private:
  ScreenPass surface_{"lighting.glsl", "liquid.frag"};
  std::optional<RenderTarget> density_;
};

}  // namespace motes

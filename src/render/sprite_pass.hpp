#pragma once

#include "render/liquid.hpp"
#include "render/splatter.hpp"
#include "render/trail_painter.hpp"

namespace motes {

/// Draws the particles straight from their columns, as sprites or as the last step's trail.
class SpritePass {
 public:
  SpritePass(const DrawingBudget& budget, Submissions& submissions);

  /// `part` is what the target holds of the camera's picture. `is_coarse` allows a quicker liquid.
  void draw_sprites(const std::shared_ptr<const Frame>& frame, const Camera& camera, Area part,
                    bool is_coarse);
  void draw_trail(const std::shared_ptr<const Frame>& frame, const Camera& camera, float light,
                  Trails& trails);

 private:
  void draw(const Figures& figures);
  void draw_triangles(const Figures& figures, std::span<const FigureRun> runs);

  DrawingBudget budget_;
  Submissions& submissions_;
  SpriteColumns columns_;
  DepthOrder depth_order_;
  std::optional<Liquid> liquid_;  ///< Made when it is first needed.
  ProgramCache programs_;
  gl::VertexArray no_attributes_;
  std::optional<Splatter> splatter_;           ///< Empty without compute shaders.
  std::optional<TrailPainter> trail_painter_;  ///< Likewise, and if the budget does not ask for it.
};

}  // namespace motes

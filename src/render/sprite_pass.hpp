#pragma once

#include "render/passes.hpp"

namespace motes {

/// Draws the particles straight from their columns, as sprites or as the last step's trail.
class SpritePass {
 public:
  SpritePass();

  /// `shifts` are the places of the world's tiles.
  void draw_sprites(const std::shared_ptr<const Frame>& frame, const Camera& camera,
                    std::span<const Vec3> shifts);
  void draw_trail(const std::shared_ptr<const Frame>& frame, const Camera& camera,
                  std::span<const Vec3> shifts, float light);

 private:
  void load(const Frame& frame);
  void draw(const gl::Program& program, const std::shared_ptr<const Frame>& frame,
            const Camera& camera, std::span<const Vec3> shifts);

  gl::Program sprites_;
  gl::Program trail_;
  gl::VertexArray attributes_;
  gl::Buffer columns_;
  gl::Texture palette_;
  std::shared_ptr<const Frame> loaded_;
};

}  // namespace motes

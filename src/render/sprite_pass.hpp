#pragma once

#include "render/passes.hpp"

namespace motes {

/// Draws the particles straight from their columns, as sprites or as the last step's trail.
class SpritePass {
 public:
  SpritePass();

  void draw_sprites(const std::shared_ptr<const Frame>& frame, const Camera& camera);
  void draw_trail(const std::shared_ptr<const Frame>& frame, const Camera& camera, float light);

 private:
  void load(const Frame& frame);
  void draw(const gl::Program& program, const std::shared_ptr<const Frame>& frame,
            const Camera& camera);

  gl::Program sprites_;
  gl::Program trail_;
  gl::VertexArray attributes_;
  gl::Buffer columns_;
  gl::Texture palette_;
  std::shared_ptr<const Frame> loaded_;
};

}  // namespace motes

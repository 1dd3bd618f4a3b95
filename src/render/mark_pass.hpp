#pragma once

#include "render/passes.hpp"

namespace motes {

/// Draws a model's lines, arrows, discs, rings and boxes, antialiased, in one call.
class MarkPass {
 public:
  MarkPass();

  void draw(std::span<const Mark> marks, const Camera& camera);

 private:
  gl::Program program_;
  gl::VertexArray no_attributes_;
  gl::Buffer marks_;
  gl::Texture words_;
};

}  // namespace motes

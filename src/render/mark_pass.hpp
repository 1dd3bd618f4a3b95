#pragma once

#include "render/drawing_budget.hpp"
#include "render/passes.hpp"

namespace motes {

/// Draws a model's lines, arrows, discs, rings and boxes, antialiased.
class MarkPass {
 public:
  explicit MarkPass(Submissions& submissions);

  void draw(std::span<const Mark> marks, const Camera& camera);

 private:
  Submissions& submissions_;
  gl::Program program_;
  gl::VertexArray no_attributes_;
  gl::Buffer marks_;
  gl::Texture words_;
};

}  // namespace motes

#pragma once

#include "render/passes.hpp"

namespace motes {

class BackdropPass {
 public:
  BackdropPass();

  void draw(const Backdrop& backdrop, const Camera& camera);

 private:
  gl::Program program_;
  gl::VertexArray no_attributes_;
  gl::Texture colors_;
  Size size_;
};

}  // namespace motes

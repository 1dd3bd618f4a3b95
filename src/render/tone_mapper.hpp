#pragma once

#include "render/glow.hpp"

namespace motes {

/// Turns a high-range layer and its halo into the finished picture.
class ToneMapper {
 public:
  /// Fills the target, which has the layer's size. The glow is used only if the style has any.
  void draw(const RenderTarget& layer, const Glow& glow, const Style& style, Color background);

 private:
  ProgramCache programs_;
  gl::VertexArray no_attributes_;
};

}  // namespace motes

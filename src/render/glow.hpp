#pragma once

#include <vector>

#include "render/passes.hpp"

namespace motes {

/// A halo around whatever is bright: the picture, blurred at several scales and laid over itself.
class Glow {
 public:
  /// Makes the halo of a picture, which may be a smaller copy, or a part of one of the size
  /// `whole`. It changes the target of drawing.
  void build(const RenderTarget& picture, Size whole);
  /// Lays that halo over the target.
  void add(float strength) const;

 private:
  ScreenPass blur_{"blur.frag"};
  ScreenPass copy_{"copy.frag"};
  Size size_;
  Size whole_;
  std::vector<RenderTarget> levels_;  ///< Each half the size of the one before.
};

}  // namespace motes

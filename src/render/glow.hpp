#pragma once

#include <vector>

#include "render/passes.hpp"

namespace motes {

/// A halo around whatever is bright: the picture, blurred at several scales and laid over itself.
class Glow {
 public:
  void apply(const Canvas& picture, float strength);

 private:
  ScreenPass blur_{"blur.frag"};
  ScreenPass copy_{"copy.frag"};
  Size size_;
  std::vector<Canvas> levels_;  ///< Each half the size of the one before.
};

}  // namespace motes

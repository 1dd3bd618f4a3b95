#pragma once

#include "core/image.hpp"

namespace motes {

/// Averages pictures of one size as a camera's sensor would, by their light and not by their bytes.
class ImageMixer {
 public:
  void add(const Image& image, float weight = 1);
  /// The weighted mean of what was added since the last call, which must be something.
  Image take_mean();

 private:
  Size size_{};
  bool transparent_ = false;
  float total_weight_ = 0;
  std::vector<float> sums_;
};

}  // namespace motes

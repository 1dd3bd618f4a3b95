#include "io/image_mixer.hpp"

#include <cmath>

namespace motes {

// Light is taken to be the square of a byte. That is close to sRGB's curve, and cheap to undo.

void ImageMixer::add(const Image& image, float weight) {
  if (total_weight_ == 0) sums_.assign(image.rgba.size(), 0);
  size_ = image.size;
  transparent_ = image.transparent;
  total_weight_ += weight;
  for (std::size_t i = 0; i < sums_.size(); i += 4) {
    const float coverage = weight * (transparent_ ? static_cast<float>(image.rgba[i + 3]) : 255);
    for (std::size_t c = i; c < i + 3; ++c)
      sums_[c] += coverage * static_cast<float>(image.rgba[c] * image.rgba[c]);
    sums_[i + 3] += coverage;
  }
}

Image ImageMixer::take_mean() {
  const auto nearest_byte = [](float value) {
    return static_cast<std::uint8_t>(std::lrint(value));
  };
  Image mean(size_);
  mean.transparent = transparent_;
  for (std::size_t i = 0; i < sums_.size(); i += 4) {
    const float coverage = sums_[i + 3];
    if (coverage == 0) continue;
    for (std::size_t c = i; c < i + 3; ++c)
      mean.rgba[c] = nearest_byte(std::sqrt(sums_[c] / coverage));
    mean.rgba[i + 3] = nearest_byte(coverage / total_weight_);
  }
  total_weight_ = 0;
  return mean;
}

}  // namespace motes

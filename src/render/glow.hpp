#pragma once

#include <optional>
#include <vector>

#include "render/passes.hpp"

namespace motes {

/// A halo around whatever differs from the background: that difference, blurred at several scales.
/// The scales are fixed shares of the frame, so the halo is the same at any resolution.
class Glow {
 public:
  /// Makes the halo of the camera's picture, or of a part of it. It changes the target of drawing.
  void build(const RenderTarget& picture, const Camera& camera, const Style& style,
             bool transparent, bool is_coarse);
  /// Lays the halo over a picture that is not of high range.
  void add(float strength) const;
  const RenderTarget& halo() const { return coarse_halo_ ? *coarse_halo_ : levels_.front(); }

 private:
  void make_levels(Size picture, Size frame, GLenum format);
  void resample(std::size_t from, std::size_t to) const;

  ScreenPass extract_{"glow_source.frag"};
  ScreenPass blur_{"blur.frag"};
  ScreenPass copy_{"copy.frag"};
  ScreenPass add_{"dither.glsl", "glow.frag"};
  std::vector<RenderTarget> levels_;  ///< Each half the size of the one before.
  std::optional<RenderTarget> coarse_halo_;
  bool darkens_ = false;
};

}  // namespace motes

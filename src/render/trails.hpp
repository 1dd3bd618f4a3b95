#pragma once

#include <optional>

#include "render/passes.hpp"

namespace motes {

/// The light that particles have left behind, in a float picture: in 8 bits it would never fade
/// fully. Instead of dimming the picture every step, each step's light is added brighter than the
/// last, and the picture is divided by that gain when shown.
class Trails {
 public:
  /// Red, green, blue, and a fourth that means nothing.
  using Light = std::array<float, 4>;

  void clear() {
    target_.reset();
    spare_.reset();
    pixels_ = std::vector<Light>();
    newest_ = Newest::target;
  }
  bool empty() const { return !target_; }

  /// The same view, with fewer pixels if trails of that size would take too much memory.
  static Camera limit_resolution(const Camera& camera);

  /// Fades the trails. Returns what to multiply new light by.
  float begin_step(const Camera& camera, float decay);
  /// Makes them the target of drawing.
  void bind();
  /// For painting on the CPU instead, from the bottom row up.
  std::span<Light> pixels();

  /// Fills the target with the trails over a background.
  void draw(const Camera& camera, Color background, float exposure);
  /// Fills a high-range target with their light alone.
  void draw_light(const Camera& camera, float exposure);

 private:
  enum class Newest { target, pixels, both };

  void update_target();
  ScreenPass::SourceRect source_rect_for(const Camera& camera) const;
  float gain_for(const Camera& camera, float exposure) const;
  void move_to(const Camera& camera);

  ScreenPass copy_{"copy.frag"};
  ScreenPass tone_{"trail_tone.frag"};
  std::optional<RenderTarget> target_;
  std::optional<RenderTarget> spare_;
  std::vector<Light> pixels_;
  Newest newest_ = Newest::target;
  Camera camera_;  ///< The one that the trails were drawn with.
  float gain_ = 1;
};

}  // namespace motes

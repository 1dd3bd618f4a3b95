#pragma once

#include "render/depth_order.hpp"
#include "render/sprite_columns.hpp"

namespace motes {

struct Tiling {
  Vec3 corner{};
  Vec3 size{};
  std::vector<Vec3> shifts{Vec3{}};
};

/// Copies of a wrapped world that fill the picture, up to eight each way.
Tiling tiling_of(const Drawing& drawing, const Camera& camera);

/// One figure for each particle of a frame, to be drawn as triangles or splatted.
struct Figures {
  /// Each is a file of shaders/. The first three hide what is below them. A drop is one particle's
  /// share of a liquid's density, and the rest add light.
  enum class Kind { disc, dart, sphere, drop, soft, streak, trail };

  Kind kind;
  const Frame& frame;
  const SpriteColumns& columns;  ///< With that frame loaded.
  const Camera& camera;
  Area part;       ///< What the target holds of the camera's picture.
  float gain = 1;  ///< Multiplies the light. For ink it is negative, but not in the trails.
  const DepthOrder* order = nullptr;  ///< Without one, the figures are in the order of the rows.
  Style style = Style::of(frame.params);
  Tiling tiling = tiling_of(frame.drawing, camera);

  bool adds_light() const { return kind >= Kind::soft; }
  /// The functions that sprite.glsl describes.
  std::string glsl() const;
  /// Uses a program that has those functions, and sets all that they read but the projection.
  void use(const gl::Program& program) const;
  /// No figure covers more pixels than this, wherever its particle is.
  std::size_t max_footprint() const;
};

/// Consecutive particles in one copy of the world.
struct FigureRun {
  Vec3 shift{};
  std::size_t first = 0;
  std::size_t count = 0;
  std::size_t pixels = 0;  ///< At most how many they cover, together.
};

}  // namespace motes

#pragma once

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
  /// Each is a file of shaders/. Trails add light; the others hide what is below them.
  enum class Kind { disc, dart, trail };

  Kind kind;
  const Frame& frame;
  const SpriteColumns& columns;  ///< With that frame loaded.
  const Camera& camera;
  Area part;       ///< What the target holds of the camera's picture.
  float gain = 1;  ///< Multiplies the light of trails.
  Tiling tiling = tiling_of(frame.drawing, camera);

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

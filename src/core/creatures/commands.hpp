#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "motes/geometry.hpp"
#include "motes/params.hpp"

namespace motes {

/// The ids of some particles, in ascending order.
using ParticleIds = std::vector<std::uint32_t>;

/// Does one thing to the selected particles. The selection itself is no part of the world, so each
/// command names them. Ids that no particle has are skipped.
struct EditSelection {
  /// Lifts them over any walls. They stop at the edge of a closed world.
  struct Move {
    Vec3 by;
  };
  /// Turns their positions and velocities about their centroid.
  struct Rotate {
    Vec3 axis;    ///< A unit vector. In two dimensions only the sign of its z counts.
    float turns;  ///< Counterclockwise when the axis points at the viewer; 1 is a full circle.
  };
  /// Sets their mean velocity, and keeps their motion relative to it.
  struct Throw {
    Vec3 velocity;
  };
  struct Recolor {
    std::vector<int> species;       ///< What each species turns into. Any beyond the list stay.
    std::vector<Change> changes{};  ///< They come first, and may add species.
  };
  struct Delete {};
  /// Deletes all other particles.
  struct KeepOnly {};
  using Action = std::variant<Move, Rotate, Throw, Recolor, Delete, KeepOnly>;

  std::shared_ptr<const ParticleIds> ids;  ///< The commands of one drag share them.
  Action action;
};

/// Particles apart from any model. Their columns go by name.
struct NamedColumns {
  std::size_t count = 0;
  std::vector<std::pair<std::string, std::vector<float>>> columns{};
};

/// Adds particles. Columns that the model lacks are dropped.
struct Paste {
  std::shared_ptr<const NamedColumns> particles;  ///< Their positions count from `at`.
  Vec3 at;
  std::vector<Change> changes{};  ///< They come first, and may add species.
};

}  // namespace motes

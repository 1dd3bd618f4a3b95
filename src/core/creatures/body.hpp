#pragma once

#include <span>

#include "core/creatures/commands.hpp"
#include "motes/domain.hpp"
#include "motes/particles.hpp"

namespace motes {

/// Some of a world's particles, taken as one thing even where a wrapped edge cuts through them.
/// Nothing here depends on the order of the world's rows.
struct Body {
  std::vector<std::uint32_t> rows;  ///< In the order of their ids.
  /// For each of those rows, the periodic image that lies with the others.
  std::vector<Vec3> positions;

  /// Ids that no particle has are skipped.
  static Body of(const Particles& particles, std::span<const std::uint32_t> ids,
                 const Domain& domain);

  Vec3 centroid() const { return mean_of(positions); }
  Box bounds() const { return bounds_of(positions); }

  /// Both give zeros if there are no points.
  static Vec3 mean_of(std::span<const Vec3> points);
  static Box bounds_of(std::span<const Vec3> points);
};

/// The shortest move that brings a box inside a closed world, along the axes that do not wrap.
Vec3 shift_into(const std::optional<Domain>& closed, const Box& box);

/// The ids of these rows.
ParticleIds ids_of(const Particles& particles, std::span<const std::uint32_t> rows);

/// A copy of these rows, with their ids.
Particles copy_rows(const Particles& particles, std::span<const std::uint32_t> rows);

}  // namespace motes

#pragma once

#include <functional>
#include <optional>

#include "core/creatures/commands.hpp"
#include "motes/model.hpp"

/// Finds the particles that the user means. Commands record the ids that come out, so all of this
/// may change between releases.
namespace motes {

/// The particles inside a closed outline in the xy plane, or with a periodic image inside it.
ParticleIds ids_inside(const Particles& particles, std::span<const Vec3> outline,
                       const Domain& domain);
/// The particles that a camera shows inside an outline, at any depth. `project` gives the x and y
/// at which a position is shown.
ParticleIds ids_shown_inside(const Particles& particles, std::span<const Vec3> outline,
                             const std::function<Vec3(Vec3)>& project);

/// The row of the particle that is nearest to the brush's ray, within the brush. Of those that the
/// ray passes within `body_radius`, it is the one in front.
std::optional<std::size_t> row_under(const Particles& particles, const Brush& brush,
                                     float body_radius, const Domain& domain);

/// The particles that are linked to that of a row, directly or through others, but not through a
/// crowd that is much looser than they are.
ParticleIds creature_around(const Model& model, const World& world, std::size_t row);

}  // namespace motes

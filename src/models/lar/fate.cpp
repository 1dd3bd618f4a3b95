#include "core/extent.hpp"
#include "models/lar/lar.hpp"
#include "models/measures.hpp"

namespace motes::lar {

Fate fate_of(const World& world) {
  const Particles& particles = world.particles.read();
  const float radius = world.params["particle_radius"].real();
  const Vec3 size = extent_of(particles, 2048).size();
  // About 2 for particles that touch.
  const float spread =
      std::max(size.x, size.y) / (radius * std::sqrt(static_cast<float>(particles.size())));
  if (!(spread > 0.9f)) return Fate::speck;
  if (spread > 6.3f) return Fate::flown_apart;
  if (mean_speed(particles) < 0.003 * radius) return Fate::frozen;

  const PointTree tree(particles);
  // Clusters whose particles lie on top of each other look like single dots.
  if (mean_neighbors(tree, radius, {}) > 6) return Fate::speck;
  const Groups clusters = groups_of(tree, link_radii * radius, least_cluster);
  // A hot gas has chance clusters too, but leaves many particles out of them.
  const bool has_drops =
      clusters.count >= 4 && clusters.share > 0.9 && clusters.largest_share < 0.88;
  const bool has_chains = spacing_of(tree, link_radii * radius).chain_share > 0.33;
  if (has_drops || has_chains || rotation(particles) > 0.5) return Fate::lively;
  return clusters.largest_share > 0.8 ? Fate::speck : Fate::gas;
}

}  // namespace motes::lar

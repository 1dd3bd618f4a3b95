#include <algorithm>

#include "lar.hpp"
#include "motes/extent.hpp"
#include "motes/measures.hpp"
#include "motes/space.hpp"

namespace motes::lar {

Fate fate_of(const World& world) {
  const Particles& particles = world.particles.read();
  const float radius = world.params["particle_radius"].real();
  const Vec3 size = extent_of(particles, 2048).size();
  // About 2 for particles that touch.
  const float spread = std::max({size.x, size.y, size.z}) /
                       (radius * static_cast<float>(side_of(static_cast<double>(particles.size()),
                                                            particles.dimensions())));
  if (!(spread > 0.9f)) return Fate::speck;
  if (spread > 6.3f) return Fate::flown_apart;
  const double speed = mean_speed(particles);
  if (speed < 0.003 * radius) return Fate::frozen;

  const PointTree tree(particles);
  // Clusters whose particles lie on top of each other look like single dots.
  if (mean_neighbors(tree, radius) > 6) return Fate::speck;
  const Clusters clusters = clusters_of(tree, link_radii * radius, min_cluster_size);
  // A hot gas has chance clusters too, but they are no denser than the cloud as a whole.
  const double uniform_neighbors = std::pow(2 * link_radii / spread, particles.dimensions());
  const bool has_drops = clusters.count >= 4 && clusters.share > 0.9 &&
                         clusters.largest_share < 0.9 &&
                         mean_neighbors(tree, link_radii * radius) > 1.1 * uniform_neighbors;
  const bool has_chains = spacing_of(tree, link_radii * radius).chain_share > 0.33;
  const bool has_vortex = rotational_order(particles) > 0.5 && speed > 0.06 * radius;
  if (has_drops || has_chains || has_vortex) return Fate::lively;
  return clusters.largest_share > 0.8 ? Fate::speck : Fate::gas;
}

}  // namespace motes::lar

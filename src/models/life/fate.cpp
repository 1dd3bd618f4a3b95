#include <numbers>

#include "models/life/life.hpp"
#include "motes/extent.hpp"
#include "motes/measures.hpp"

namespace motes::life {
namespace {

/// How much more often than by chance a particle's six nearest neighbors are of its own species,
/// from 0 to 1.
double segregation_of(const Particles& particles, const PointTree& tree) {
  const auto species = particles[species_column];
  const auto count = static_cast<double>(particles.size());
  std::array<double, max_species> shares{};
  std::array<PointTree::Neighbor, 6> nearest{};
  double alike = 0;
  for (std::size_t i = 0; i < particles.size(); ++i) {
    const float own = species[tree.points()[i].row];
    shares.at(static_cast<std::size_t>(own)) += 1 / count;
    tree.find_nearest(i, nearest);
    for (const auto& other : nearest)
      alike += species[tree.points()[other.index].row] == own ? 1 : 0;
  }
  double chance = 0;
  for (const double share : shares) chance += share * share;
  return (alike / count / nearest.size() - chance) / std::max(1 - chance, 1e-3);
}

}  // namespace

Fate fate_of(const World& world) {
  constexpr double uniform_neighbors = 10;
  const Particles& particles = world.particles.read();
  const auto count = static_cast<double>(particles.size());
  if (count < uniform_neighbors) return Fate::speck;
  const Vec3 size = world_size(world.params);
  const Vec3 extent = extent_of(particles, 2048).size();
  if (extent.x * extent.y > 9 * size.x * size.y) return Fate::flown_apart;
  if (mean_speed(particles) < 0.0015 * reach_of(world.params)) return Fate::frozen;

  const PointTree tree(particles);
  const auto radius =
      static_cast<float>(std::sqrt(uniform_neighbors * size.x * size.y / count / std::numbers::pi));
  const double neighbors = mean_neighbors(tree, radius, domain_of(world.params));
  if (neighbors > 0.25 * count) return Fate::speck;
  // Creatures are denser than their surroundings, and have parts of one color.
  const double clumping = neighbors / uniform_neighbors;
  return clumping > 1.25 && clumping * std::max(0.2, segregation_of(particles, tree)) > 0.55
             ? Fate::lively
             : Fate::gas;
}

}  // namespace motes::life

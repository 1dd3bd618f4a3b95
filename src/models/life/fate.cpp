#include <numbers>

#include "models/life/life.hpp"
#include "motes/extent.hpp"
#include "motes/measures.hpp"

namespace motes::life {
namespace {

/// How much more often than by chance a particle's six nearest neighbors are of its own species,
/// from 0 to 1.
double segregation_of(const Particles& particles, const PointTree& tree) {
  const auto species = particles[species_column(particles)];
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

double volume_of(Vec3 size, std::size_t dimensions) {
  return double{size.x} * size.y * (dimensions == 3 ? size.z : 1);
}

double unit_ball(std::size_t dimensions) {
  return std::numbers::pi * (dimensions == 3 ? 4.0 / 3 : 1);
}

}  // namespace

Fate fate_of(const World& world) {
  constexpr double uniform_neighbors = 10;
  const Particles& particles = world.particles.read();
  const auto count = static_cast<double>(particles.size());
  if (count < uniform_neighbors) return Fate::speck;
  const std::size_t dimensions = particles.dimensions();
  const double volume = volume_of(world_size(world.params), dimensions);
  const Vec3 extent = extent_of(particles, 2048).size();
  if (volume_of(extent, dimensions) > std::pow(3, dimensions) * volume) return Fate::flown_apart;
  if (mean_speed(particles) < 0.0015 * reach_of(world.params)) return Fate::frozen;

  const PointTree tree(particles);
  const auto radius = static_cast<float>(
      side_of(uniform_neighbors * volume / count / unit_ball(dimensions), dimensions));
  const double neighbors = mean_neighbors(tree, radius, domain_of(world.params));
  if (neighbors > 0.25 * count) return Fate::speck;
  // Creatures are denser than their surroundings, and have parts of one color.
  const double clumping = neighbors / uniform_neighbors;
  return clumping > 1.25 && clumping * std::max(0.2, segregation_of(particles, tree)) > 0.55
             ? Fate::lively
             : Fate::gas;
}

std::vector<Advice> advice_on_density(const Params& params) {
  constexpr double too_few_neighbors = 3;
  constexpr double enough_neighbors = 20;
  const double count = params["count"].number();
  if (dimensions_in(params) == 2 || count < 500) return {};
  const double within_reach = count * unit_ball(3) * std::pow(double{reach_of(params)}, 3);
  if (within_reach / volume_of(world_size(params), 3) > too_few_neighbors) return {};
  Advice advice{"With its depth, the world is so large that few particles meet.",
                "Make it smaller"};
  const double side = side_of(within_reach / enough_neighbors, 3);
  for (const char* key : size_keys(params))
    advice.action.push_back(scaled(params, key, side / params[key].number()));
  return {advice};
}

}  // namespace motes::life

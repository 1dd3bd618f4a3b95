#include "motes/measures.hpp"
#include "motes/parallel.hpp"

#include <algorithm>
#include <numeric>

#include "models/flock/flock.hpp"
#include "models/flock/text_sequence.hpp"

namespace motes::flock {
namespace {

constexpr std::size_t max_samples = 10'000;
constexpr float slot_reach = 6;

constexpr std::size_t alignment_neighbors = 6;

double local_alignment(const Particles& birds) {
  if (birds.size() < 2) return 0;
  const PointTree tree(birds);
  const std::size_t samples = std::min(birds.size(), max_samples);
  const auto heading = [&](std::size_t index) {
    return birds.vector(column::heading, tree.points()[index].row);
  };
  std::vector<double> sums(samples);
  const std::size_t others = std::min(birds.size() - 1, alignment_neighbors);
  parallel_for(samples, 256, [&](std::size_t begin, std::size_t end) {
    std::vector<std::uint32_t> indices;
    for (std::size_t i = begin; i < end; ++i)
      indices.push_back(static_cast<std::uint32_t>(i * birds.size() / samples));
    std::vector<PointTree::Neighbor> nearest(indices.size() * others);
    tree.find_nearest(indices, nearest);
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const Vec3 own = heading(indices[i]);
      for (const PointTree::Neighbor& neighbor : std::span(nearest).subspan(i * others, others))
        sums[begin + i] += dot(own, heading(neighbor.index));
    }
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(samples * others);
}

}  // namespace

std::vector<Measure> measure_list() {
  return {{"mean_speed",
           "Mean speed",
           "The mean length of the velocities of prey and predators, in units per step.",
           {},
           "units per step"},
          {"alignment", "Alignment",
           "The mean cosine between a bird's heading and those of its 6 nearest, however far away "
           "they are: 1 if neighbors fly one way, 0 if at random. Predators count, and at most "
           "10,000 birds are sampled."},
          {"neighbors", "Neighbors",
           "The mean number of other prey in a prey's zone during the last step; 0 at step 0. The "
           "zone shrinks in a crowd, so this is no measure of density."},
          {"circling", "Circling",
           "The share of the prey's kinetic energy that is across the x axis: 2/3 if they fly "
           "every way (1/2 if flattened), near 1 in a ring around that axis. It means nothing "
           "without attractors along the axis, since straight flight across it also gives 1."},
          {"ring_radius",
           "Ring radius",
           "The prey's mean distance from the x axis, in units. It is a ring's radius only while "
           "they circle that axis.",
           {},
           "units"},
          {"in_place", "In place",
           "The share of prey within 6 units of their own slot in the text. It is 0 while no text "
           "is being spelled."},
          {"caught", "Caught", "The number of prey that have been eaten since step 0."}};
}

std::vector<double> measure_flock(const World& world) {
  const Particles& birds = world.particles.read();
  const bool spelling = TextSequence(world).slot_weight() > 0;
  double prey = 0;
  double neighbors = 0;
  double energy = 0;
  double energy_across = 0;
  double radius = 0;
  double in_place = 0;
  for (std::size_t row = 0; row < birds.size(); ++row) {
    if (is_predator(birds, row)) continue;
    const Vec3 at = birds.position(row);
    const Vec3 v = birds.velocity(row);
    const double across = double{v.y} * v.y + double{v.z} * v.z;
    ++prey;
    neighbors += birds[column::neighbors][row];
    energy_across += across;
    energy += across + double{v.x} * v.x;
    radius += std::sqrt(double{at.y} * at.y + double{at.z} * at.z);
    if (spelling &&
        length(at - Vec3{birds[column::slot_x][row], birds[column::slot_y][row]}) < slot_reach)
      ++in_place;
  }
  prey = std::max(prey, 1.0);
  return {mean_speed(birds),
          local_alignment(birds),
          neighbors / prey,
          energy > 0 ? energy_across / energy : 0,
          radius / prey,
          in_place / prey,
          world.scalars.at(caught_key)};
}

}  // namespace motes::flock

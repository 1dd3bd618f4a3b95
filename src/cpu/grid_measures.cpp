// The stock measures of motes/measures.hpp that search for neighbors.
#include <fmt/core.h>

#include "motes/point_grid.hpp"

namespace motes {

Measure neighbors_measure(float radius) {
  return {"neighbors", "Neighbors",
          fmt::format("The mean number of other particles within {} units. A very large or dense "
                      "world is sampled. It grows with the density, so compare with step 0.",
                      radius),
          [radius](const Model& model, const World& world) {
            const PointGrid grid(world.particles.read(), radius, domain_of(model.draw(world)));
            return grid.mean_neighbors(radius);
          }};
}

Measure clusters_measure(float link_distance, std::size_t min_size) {
  return {"clusters", "Clusters",
          fmt::format("The number of connected groups of {} or more, where particles within {} "
                      "units are linked. It goes by distance alone: a random gas has chance "
                      "clusters, and a dense one is a single cluster.",
                      min_size, link_distance),
          [=](const Model& model, const World& world) {
            const Domain domain = domain_of(model.draw(world));
            const PointGrid grid(world.particles.read(), link_distance, domain);
            return static_cast<double>(grid.clusters(min_size).count);
          }};
}

}  // namespace motes

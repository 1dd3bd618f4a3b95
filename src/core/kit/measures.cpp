#include "motes/measures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "motes/parallel.hpp"

namespace motes {
namespace {

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

/// In double, where even the square of a huge float is finite.
double magnitude(Vec3 v) {
  return std::sqrt(double{v.x} * v.x + double{v.y} * v.y + double{v.z} * v.z);
}

}  // namespace

Measure mean_speed_measure() {
  return {"mean_speed", "Mean speed",
          "The mean length of the particles' velocities, in units per step.",
          [](const Model&, const World& world) { return mean_speed(world.particles.read()); }};
}

Measure polar_order_measure() {
  return {"polar_order", "Polar order",
          "The length of the mean velocity, divided by the mean speed: 1 if all move the same way, "
          "and about 1 / sqrt(count) if they move at random. It is 0 at rest.",
          [](const Model&, const World& world) { return polar_order(world.particles.read()); }};
}

Measure neighbors_measure(float radius) {
  return {"neighbors", "Neighbors",
          fmt::format("The mean number of other particles within {} units, around at most 20,000 "
                      "sampled particles. It grows with the density, so compare with step 0.",
                      radius),
          [radius](const Model& model, const World& world) {
            return mean_neighbors(PointTree(world.particles.read()), radius,
                                  domain_of(model.draw(world)));
          }};
}

Measure clusters_measure(float link_distance, std::size_t min_size) {
  return {"clusters", "Clusters",
          fmt::format("The number of connected groups of {} or more, where particles within {} "
                      "units are linked. It goes by distance alone: a random gas has chance "
                      "clusters, and a dense one is a single cluster.",
                      min_size, link_distance),
          [=](const Model& model, const World& world) {
            const PointTree tree(world.particles.read());
            const Domain domain = domain_of(model.draw(world));
            return static_cast<double>(clusters_of(tree, link_distance, min_size, domain).count);
          }};
}

double mean_speed(const Particles& particles) {
  double sum = 0;
  for (std::size_t row = 0; row < particles.size(); ++row)
    sum += magnitude(particles.velocity(row));
  return ratio(sum, static_cast<double>(particles.size()));
}

double polar_order(const Particles& particles) {
  std::array<double, 3> sum{};
  double speeds = 0;
  for (std::size_t row = 0; row < particles.size(); ++row) {
    const Vec3 velocity = particles.velocity(row);
    for (std::size_t axis = 0; axis < sum.size(); ++axis) sum.at(axis) += velocity[axis];
    speeds += magnitude(velocity);
  }
  return ratio(std::hypot(sum[0], sum[1], sum[2]), speeds);
}

double rotational_order(const Particles& particles) {
  const auto count = static_cast<double>(particles.size());
  double center_x = 0;
  double center_y = 0;
  for (std::size_t row = 0; row < particles.size(); ++row) {
    center_x += particles[0][row] / count;
    center_y += particles[1][row] / count;
  }
  double turning = 0;
  double moving = 0;
  for (std::size_t row = 0; row < particles.size(); ++row) {
    const double x = particles[0][row] - center_x;
    const double y = particles[1][row] - center_y;
    const Vec3 velocity = particles.velocity(row);
    turning += x * velocity.y - y * velocity.x;
    moving += std::sqrt(x * x + y * y) * magnitude(velocity);
  }
  return ratio(std::abs(turning), moving);
}

Spacing spacing_of(const PointTree& tree, float link_distance) {
  const float link2 = link_distance * link_distance;
  const auto points = tree.points();
  if (points.size() < 2) return {};
  struct Sums {
    double distance = 0;
    double distance2 = 0;
    double chained = 0;
  };
  // Batches of a fixed size, added in order, give the same sums on any number of threads.
  constexpr std::size_t batch_size = 1024;
  std::vector<Sums> batches((points.size() - 1) / batch_size + 1);
  parallel_each(batches.size(), [&](std::size_t number) {
    Sums sums;
    std::array<PointTree::Neighbor, 3> nearest{};
    for (std::size_t i = number * batch_size;
         i < std::min(points.size(), (number + 1) * batch_size); ++i) {
      tree.find_nearest(i, nearest);
      const double distance2 = std::min(nearest[0].distance2, 1e38f);
      sums.distance += std::sqrt(distance2);
      sums.distance2 += distance2;
      if (nearest[1].distance2 > link2 || nearest[2].distance2 <= link2) continue;
      const Vec3 a = points[nearest[0].index].at - points[i].at;
      const Vec3 b = points[nearest[1].index].at - points[i].at;
      if (dot(a, b) < -0.5f * length(a) * length(b)) ++sums.chained;
    }
    batches[number] = sums;
  });

  const auto count = static_cast<double>(points.size());
  Sums mean;
  for (const Sums& sums : batches) {
    mean.distance += sums.distance / count;
    mean.distance2 += sums.distance2 / count;
    mean.chained += sums.chained / count;
  }
  const double variance = std::max(0.0, mean.distance2 - mean.distance * mean.distance);
  return {ratio(std::sqrt(variance), mean.distance), mean.chained};
}

double mean_neighbors(const PointTree& tree, float radius, const Domain& domain) {
  const std::size_t count = tree.points().size();
  const std::size_t samples = std::min(count, std::size_t{20'000});
  const std::vector<Vec3> images = domain.image_shifts();
  std::atomic<std::size_t> total = 0;
  parallel_each(samples, [&](std::size_t i) {
    std::size_t found = 0;
    for (const Vec3 image : images)
      found += tree.count_within(tree.points()[i * count / samples].at + image, radius);
    total += std::clamp<std::size_t>(found, 1, count) - 1;
  });
  return samples == 0 ? 0 : static_cast<double>(total) / static_cast<double>(samples);
}

Clusters clusters_of(const PointTree& tree, float link_distance, std::size_t min_size,
                     const Domain& domain) {
  std::vector<std::uint32_t> sizes(tree.points().size());
  for (const std::uint32_t label : tree.label_clusters(link_distance, domain)) ++sizes[label];
  Clusters clusters;
  for (const std::uint32_t size : sizes) {
    if (size < min_size) continue;
    const double share = size / static_cast<double>(sizes.size());
    ++clusters.count;
    clusters.share += share;
    clusters.largest_share = std::max(clusters.largest_share, share);
  }
  return clusters;
}

}  // namespace motes

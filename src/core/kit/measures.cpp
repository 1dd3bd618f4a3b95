#include "motes/measures.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>

#include "core/kit/tallies.hpp"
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
          [](const Model&, const World& world) { return mean_speed(world.particles.read()); },
          "units per step"};
}

Measure polar_order_measure() {
  return {"polar_order", "Polar order",
          "The length of the mean velocity, divided by the mean speed: 1 if all move the same way, "
          "and about 1 / sqrt(count) if they move at random. It is 0 at rest.",
          [](const Model&, const World& world) { return polar_order(world.particles.read()); }};
}

double mean_speed(const Particles& particles) {
  std::vector<double> sums(batches_of(particles.size()));
  parallel_for(sums.size(), 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t batch = begin; batch < end; ++batch) {
      const std::size_t first = batch * points_per_batch;
      const std::size_t count = std::min(points_per_batch, particles.size() - first);
      std::array<double, points_per_batch> speeds{};
      for (std::size_t axis = 0; axis < particles.dimensions(); ++axis) {
        const float* velocity = &particles[particles.dimensions() + axis][first];
        for (std::size_t i = 0; i < count; ++i) speeds[i] += double{velocity[i]} * velocity[i];
      }
      for (std::size_t i = 0; i < count; ++i) speeds[i] = std::sqrt(speeds[i]);
      sums[batch] = std::reduce(speeds.begin(), speeds.begin() + count);
    }
  });
  return ratio(std::accumulate(sums.begin(), sums.end(), 0.0),
               static_cast<double>(particles.size()));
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
  std::vector<SpacingTally> batches(batches_of(points.size()));
  parallel_each(batches.size(), [&](std::size_t number) {
    SpacingTally tally;
    std::array<PointTree::Neighbor, 3> nearest{};
    const std::size_t end = std::min(points.size(), (number + 1) * points_per_batch);
    for (std::size_t i = number * points_per_batch; i < end; ++i) {
      tree.find_nearest(i, nearest);
      tally.add_nearest(nearest[0].distance2);
      if (nearest[1].distance2 > link2 || nearest[2].distance2 <= link2) continue;
      tally.add_links(points[nearest[0].index].at - points[i].at,
                      points[nearest[1].index].at - points[i].at);
    }
    batches[number] = tally;
  });
  return spacing_from(batches, points.size());
}

Spacing spacing_from(std::span<const SpacingTally> batches, std::size_t points) {
  const auto count = static_cast<double>(points);
  SpacingTally mean;
  for (const SpacingTally& tally : batches) {
    mean.distance += tally.distance / count;
    mean.distance2 += tally.distance2 / count;
    mean.chained += tally.chained / count;
  }
  const double variance = std::max(0.0, mean.distance2 - mean.distance * mean.distance);
  return {ratio(std::sqrt(variance), mean.distance), mean.chained};
}

double mean_neighbors(const PointTree& tree, float radius, const Domain& domain) {
  const std::size_t count = tree.points().size();
  const std::size_t samples = std::min(count, max_neighbor_samples);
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
  return clusters_from(tree.label_clusters(link_distance, domain), min_size);
}

Clusters clusters_from(std::span<const std::uint32_t> labels, std::size_t min_size) {
  std::vector<std::uint32_t> sizes(labels.size());
  for (const std::uint32_t label : labels) ++sizes[label];
  const auto least = static_cast<std::uint32_t>(std::min(min_size, labels.size() + 1));
  std::uint32_t count = 0;
  std::uint32_t members = 0;
  std::uint32_t largest = 0;
  for (const std::uint32_t size : sizes) {
    const std::uint32_t counted = size >= least ? size : 0;
    count += counted > 0 ? 1 : 0;
    members += counted;
    largest = std::max(largest, counted);
  }
  const auto points = static_cast<double>(labels.size());
  return {count, ratio(members, points), ratio(largest, points)};
}

}  // namespace motes

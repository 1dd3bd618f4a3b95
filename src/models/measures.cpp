#include "models/measures.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "core/parallel.hpp"

namespace motes {
namespace {

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

/// In double, where even a runaway's square is finite.
double magnitude(Vec3 v) {
  return std::sqrt(double{v.x} * v.x + double{v.y} * v.y + double{v.z} * v.z);
}

}  // namespace

double mean_speed(const Particles& particles) {
  double sum = 0;
  for (std::size_t row = 0; row < particles.size(); ++row)
    sum += magnitude(particles.velocity(row));
  return ratio(sum, static_cast<double>(particles.size()));
}

double rotation(const Particles& particles) {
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

Spacing spacing_of(const PointTree& tree, float link) {
  const auto points = tree.points();
  if (points.size() < 2) return {};
  struct Tally {
    double distance = 0;
    double distance2 = 0;
    double chained = 0;
  };
  // Batches of a fixed size, added in order, give the same sums on any number of threads.
  constexpr std::size_t batch = 1024;
  std::vector<Tally> tallies((points.size() - 1) / batch + 1);
  parallel_each(tallies.size(), [&](std::size_t number) {
    Tally tally;
    std::array<PointTree::Neighbor, 3> nearest{};
    for (std::size_t i = number * batch; i < std::min(points.size(), (number + 1) * batch); ++i) {
      tree.find_nearest(i, nearest);
      const double distance2 = std::min(nearest[0].distance2, 1e38f);
      tally.distance += std::sqrt(distance2);
      tally.distance2 += distance2;
      if (nearest[1].distance2 > link * link || nearest[2].distance2 <= link * link) continue;
      const Vec3 a = points[nearest[0].index].at - points[i].at;
      const Vec3 b = points[nearest[1].index].at - points[i].at;
      if (dot(a, b) < -0.5f * length(a) * length(b)) ++tally.chained;
    }
    tallies[number] = tally;
  });

  const auto count = static_cast<double>(points.size());
  Tally mean;
  for (const Tally& tally : tallies) {
    mean.distance += tally.distance / count;
    mean.distance2 += tally.distance2 / count;
    mean.chained += tally.chained / count;
  }
  const double variance = std::max(0.0, mean.distance2 - mean.distance * mean.distance);
  return {ratio(std::sqrt(variance), mean.distance), mean.chained};
}

std::vector<Vec3> images_of(Vec3 period) {
  if (period == Vec3{}) return {{}};
  std::vector<Vec3> images;
  for (const float x : {-period.x, 0.0f, period.x}) {
    for (const float y : {-period.y, 0.0f, period.y}) images.push_back({x, y});
  }
  return images;
}

double mean_neighbors(const PointTree& tree, float radius, Vec3 period) {
  const std::size_t count = tree.points().size();
  const std::size_t samples = std::min(count, std::size_t{20'000});
  const std::vector<Vec3> images = images_of(period);
  std::atomic<std::size_t> total = 0;
  parallel_each(samples, [&](std::size_t i) {
    std::size_t found = 0;
    for (const Vec3 image : images)
      found += tree.count_within(tree.points()[i * count / samples].at + image, radius);
    total += std::clamp<std::size_t>(found, 1, count) - 1;
  });
  return samples == 0 ? 0 : static_cast<double>(total) / static_cast<double>(samples);
}

Groups groups_of(const PointTree& tree, float link, std::size_t least, Vec3 period) {
  std::vector<Vec3> images;
  if (period != Vec3{}) images = {{period.x, 0}, {0, period.y}, period, {period.x, -period.y}};
  std::vector<std::uint32_t> sizes(tree.points().size());
  for (const std::uint32_t label : tree.label_groups(link, images)) ++sizes[label];
  Groups groups;
  for (const std::uint32_t size : sizes) {
    if (size < least) continue;
    const double share = size / static_cast<double>(sizes.size());
    ++groups.count;
    groups.share += share;
    groups.largest_share = std::max(groups.largest_share, share);
  }
  return groups;
}

}  // namespace motes

#include "core/neighborhoods.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"
#include "motes/point_tree.hpp"

namespace motes {
namespace {

constexpr std::size_t density_neighbors = 8;
constexpr std::size_t searches_per_task = 1024;

/// The positions, followed by their images within a few spacings beyond each periodic edge.
Particles with_edge_images(const Particles& particles, const Domain& domain) {
  const std::size_t dimensions = particles.dimensions();
  Particles points(dimensions, dimensions);
  points.resize(particles.size());
  for (std::size_t axis = 0; axis < dimensions; ++axis)
    std::ranges::copy(particles[axis], points[axis].begin());

  const Vec3 size = domain.box.size();
  const float volume = size.x * size.y * (dimensions == 3 ? size.z : 1);
  const float margin = 3 * std::pow(volume / static_cast<float>(particles.size()),
                                    1 / static_cast<float>(dimensions));
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    if (!domain.periodic[axis]) continue;
    std::vector<Vec3> images;
    for (std::size_t row = 0; row < points.size(); ++row) {
      Vec3 image = points.position(row);
      const bool is_low = image[axis] < domain.box.min[axis] + margin;
      if (!is_low && image[axis] < domain.box.max[axis] - margin) continue;
      image[axis] += is_low ? size[axis] : -size[axis];
      images.push_back(image);
    }
    const std::size_t first = points.size();
    points.resize(first + images.size());
    for (std::size_t i = 0; i < images.size(); ++i) points.set_position(first + i, images[i]);
  }
  return points;
}

/// The mean distance from each particle to its nearest neighbors.
std::vector<float> neighbor_distances(const Particles& particles, const Domain& domain) {
  std::vector<float> distances(particles.size(), 1);
  if (particles.size() < 2) return distances;
  const std::size_t wanted = std::min(density_neighbors, particles.size() - 1);
  const PointTree tree(with_edge_images(particles, domain));
  parallel_for(tree.points().size(), searches_per_task, [&](std::size_t begin, std::size_t end) {
    std::vector<std::uint32_t> indices(end - begin);
    std::iota(indices.begin(), indices.end(), static_cast<std::uint32_t>(begin));
    std::vector<PointTree::Neighbor> nearest(wanted * indices.size());
    tree.find_nearest(indices, nearest);
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const std::size_t row = tree.points()[begin + i].row;
      if (row >= particles.size()) continue;
      float sum = 0;
      for (const auto& neighbor : std::span(nearest).subspan(i * wanted, wanted))
        sum += std::sqrt(neighbor.distance2);
      distances[row] = sum / static_cast<float>(wanted);
    }
  });
  return distances;
}

float median_of(std::vector<float> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace

std::vector<float> log_densities(const Particles& particles, const Domain& domain) {
  std::vector<float> values = neighbor_distances(particles, domain);
  // Particles in one spot would be infinitely dense.
  const float least = std::max(median_of(values) / 20, 1e-30f);
  const auto dimensions = static_cast<float>(particles.dimensions());
  for (float& value : values) value = -dimensions * std::log(value + least);
  return values;
}

float natural_link_distance(const Particles& particles, const Domain& domain) {
  return median_of(neighbor_distances(particles, domain));
}

std::vector<std::uint32_t> cluster_labels(const Particles& particles, float link_distance,
                                          const Domain& domain) {
  const PointTree tree(particles);
  const std::vector<std::uint32_t> by_index = tree.label_clusters(link_distance, domain);
  std::vector<std::uint32_t> by_row(particles.size());
  for (std::size_t i = 0; i < by_index.size(); ++i) by_row[tree.points()[i].row] = by_index[i];
  return by_row;
}

}  // namespace motes

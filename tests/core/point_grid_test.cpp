#include "motes/point_grid.hpp"

#include <numeric>

#include "core/parallel.hpp"
#include "motes/random.hpp"
#include "support/catch.hpp"

namespace motes::test {
namespace {

constexpr Vec3 box_size{40, 24, 5};

/// A gas with a few clumps, one of them across a corner. Coordinates are multiples of 1/64, so that
/// every distance is exact, in any image.
Particles gas_with_clumps(std::size_t dimensions, std::size_t count, float clump_radius) {
  Particles particles(dimensions, 2 * dimensions);
  particles.append(count);
  Random random(count, "gas");
  const std::array<Vec3, 3> clumps{Vec3{}, Vec3{13, 12, 2}, Vec3{30, 23.5f, 4}};
  for (std::size_t row = 0; row < count; ++row) {
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
      const float size = box_size[axis];
      const float place = row % 6 < 3 ? clumps.at(row % 6)[axis] + size +
                                            random.between(-clump_radius, clump_radius)
                                      : random.between(0, size);
      particles[axis][row] = std::fmod(std::floor(place * 64) / 64, size);
    }
  }
  return particles;
}

struct ByAllPairs {
  ByAllPairs(const Particles& particles, float link, float radius, const Domain& domain) {
    const std::size_t count = particles.size();
    std::vector<std::size_t> labels(count);
    std::iota(labels.begin(), labels.end(), 0);
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        float distance2 = 0;
        for (std::size_t axis = 0; axis < particles.dimensions(); ++axis) {
          float gap = std::abs(particles[axis][a] - particles[axis][b]);
          if (domain.periodic.at(axis)) gap = std::min(gap, box_size[axis] - gap);
          distance2 += gap * gap;
        }
        if (distance2 < radius * radius) neighbors += 2.0 / static_cast<double>(count);
        if (distance2 <= link * link && labels[a] != labels[b])
          std::ranges::replace(labels, std::size_t{labels[a]}, std::size_t{labels[b]});
      }
    }
    sizes.resize(count);
    for (const std::size_t label : labels) ++sizes[label];
    std::erase_if(sizes, [](std::size_t size) { return size < 2; });
  }

  std::vector<std::size_t> sizes;  ///< Of the clusters of two or more.
  double neighbors = 0;
};

}  // namespace

TEST_CASE("A grid's clusters and neighbors are those of all pairs, on any number of threads") {
  const std::size_t dimensions = GENERATE(2U, 3U);
  const bool wraps = GENERATE(false, true);
  CAPTURE(dimensions, wraps);
  const Particles particles = gas_with_clumps(dimensions, 2400, 2);
  const Domain domain{{{}, box_size}, {wraps, wraps, wraps && dimensions == 3}};
  const ByAllPairs expected(particles, 0.5f, 1.5f, domain);
  REQUIRE(expected.sizes.size() > 50);
  const auto members = std::accumulate(expected.sizes.begin(), expected.sizes.end(), 0.0);
  const auto largest = static_cast<double>(std::ranges::max(expected.sizes));
  for (const int threads : {1, 3}) {
    ThreadPool(threads).run([&] {
      const PointGrid grid(particles, 0.5f, domain);
      const Clusters clusters = grid.clusters(2);
      CHECK(clusters.count == expected.sizes.size());
      CHECK_THAT(clusters.share, near(members / 2400, 1e-12));
      CHECK_THAT(clusters.largest_share, near(largest / 2400, 1e-12));
      CHECK_THAT(grid.mean_neighbors(1.5f), near(expected.neighbors, 1e-6));
    });
  }
}

TEST_CASE("A grid measures what a tree does, in a gas and where it is too crowded for a grid") {
  const std::size_t count = GENERATE(2U, 900U, 40'000U);
  const Particles particles = gas_with_clumps(2, count, 0.1f);
  const PointGrid grid(particles, 0.5f);
  const PointTree tree(particles);
  CHECK(grid.clusters(3).count == clusters_of(tree, 0.5f, 3).count);
  CHECK_THAT(grid.spacing().variation, near(spacing_of(tree, 0.5f).variation, 1e-6));
  CHECK_THAT(grid.spacing().chain_share, near(spacing_of(tree, 0.5f).chain_share, 1e-9));
  CHECK_THAT(grid.mean_neighbors(1), near(mean_neighbors(tree, 1), 1e-9));
}

TEST_CASE("A grid of no particles, or of one, measures zero") {
  const Particles particles = gas_with_clumps(2, GENERATE(0U, 1U), 1);
  const PointGrid grid(particles, 1);
  CHECK(grid.clusters(2).count == 0);
  CHECK(grid.spacing().variation == 0);
  CHECK(grid.mean_neighbors(1) == 0);
}

}  // namespace motes::test

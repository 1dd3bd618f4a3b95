#include "lab/distribution.hpp"

#include <numbers>

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

using DistributionKind = Distribution::Kind;
using Curve = std::vector<Figure::Point>;

/// A rule in a square or cubic world of side 40, centered on the origin.
Scene small_rule(int count, const std::string& lines) {
  return parse_document("test.rule", "set count = " + std::to_string(count) +
                                         "\nset world_width = 40\nset world_height = 40\n" + lines +
                                         "\n")
      .scene;
}

/// Of the start and of so many steps.
Curve distribution_of(const Scene& scene, DistributionKind kind, int steps = 0,
                      const Distribution::Options& options = {}) {
  Simulation simulation(scene, on(Backend::cpu));
  const auto distribution = make_distribution(kind, options);
  for (int step = 0; step <= steps; ++step) {
    if (step > 0) simulation.step();
    distribution->follow(simulation.model(), simulation.world());
    distribution->sample(simulation.model(), simulation.world());
  }
  return distribution->figure().series.at(0).points;
}

}  // namespace

TEST_CASE("Normally distributed velocities have Maxwell's speeds") {
  constexpr int count = 20'000;
  const Curve bars = distribution_of(small_rule(count, "start vel = 0.1 * vec(normal(), normal())"),
                                     DistributionKind::speed);
  const auto faster_than = [](double speed) { return std::exp(-speed * speed / (2 * 0.1 * 0.1)); };
  REQUIRE(bars.size() > 32);
  double total = 0;
  for (const Figure::Point& bar : bars) {
    const double share = faster_than(bar.x) - faster_than(bar.x_end);
    CHECK_THAT(bar.y, near(share, 4 * std::sqrt(share / count) + 1.0 / count));
    total += bar.y;
  }
  CHECK_THAT(total, near(1, 1e-12));
}

TEST_CASE("A histogram of speeds keeps its earlier samples when it has to widen") {
  // The speeds are 0.125, 0.5 and 2.
  const Curve bars = distribution_of(small_rule(5, "start vel = vec(0.125, 0)\nvel = 4 * vel"),
                                     DistributionKind::speed, 2);
  for (const Figure::Point& bar : bars) {
    const bool is_hit = bar.x == 0.125 || bar.x == 0.5 || bar.x == 2;
    CHECK_THAT(bar.y, near(is_hit ? 1.0 / 3 : 0, 1e-12));
  }
  CHECK(bars.back().x == 2);
}

TEST_CASE("Clusters are counted by size, across a wrapped edge too") {
  const Scene scene = with_particles(
      small_rule(8, "vel = vel"),
      {{0, 0}, {5, 5}, {5, 5.9}, {-19.8, 9}, {-19, 9}, {19.8, 9}, {19, 9}, {18.2, 9}});
  const Curve bars =
      distribution_of(scene, DistributionKind::cluster_size, 0, {.link_distance = 1});
  REQUIRE(bars.size() == 3);
  CHECK(bars[0].y == 1.0 / 8);
  CHECK(bars[1].y == 2.0 / 8);
  CHECK(bars[2].y == 5.0 / 8);
  CHECK((bars[2].x == 4 && bars[2].x_end == 8));
}

TEST_CASE("Random points have a radial distribution of 1, whatever the world's edges") {
  for (const std::string world :
       {"set boundary = wrap", "set boundary = bounce", "set dimensions = 3\nset world_depth = 40",
        "set dimensions = 3\nset world_depth = 40\nset boundary = bounce"}) {
    INFO(world);
    const Curve curve = distribution_of(small_rule(2500, world + "\nvel = vel"),
                                        DistributionKind::radial, 0, {.radial_range = 12});
    REQUIRE(curve.size() == 100);
    // Each quarter has over 20,000 pairs. Without the edges' correction, the last would be 0.7.
    for (std::size_t first = 25; first < 100; first += 25) {
      double mean = 0;
      for (std::size_t shell = first; shell < first + 25; ++shell) mean += curve[shell].y / 25;
      CHECK_THAT(mean, near(1, 0.03));
    }
  }
}

TEST_CASE("The radial distribution of a square lattice counts its shells of neighbors") {
  const Scene lattice =
      small_rule(400, "start pos = 2 * vec(mod(id, 20), floor(id / 20)) - vec(19, 19)");
  const Curve curve = distribution_of(lattice, DistributionKind::radial, 0, {.radial_range = 4.7f});
  const auto neighbors_within = [&](double radius) {
    constexpr double density = 399.0 / 1600;
    double count = 0;
    for (const Figure::Point& shell : curve)
      count += shell.x < radius ? density * shell.y * 2 * std::numbers::pi * shell.x * 0.047 : 0;
    return count;
  };
  CHECK(neighbors_within(1.9) == 0);
  CHECK_THAT(neighbors_within(2.4), near(4, 1e-4));
  CHECK_THAT(neighbors_within(3.4), near(8, 1e-4));
  CHECK_THAT(neighbors_within(4.2), near(12, 1e-4));
  CHECK_THAT(neighbors_within(4.7), near(20, 1e-4));
}

TEST_CASE("Displacement grows as the square of time in straight flight, around the world too") {
  const Curve curve = distribution_of(small_rule(50, "start vel = 3 * random_direction()"),
                                      DistributionKind::displacement, 60);
  REQUIRE(curve.size() == 61);
  for (const Figure::Point& point : curve) CHECK_THAT(point.y, near(9 * point.x * point.x, 0.1));
}

TEST_CASE("Displacement grows in proportion to time in a random walk") {
  constexpr int count = 2500;
  const Curve curve = distribution_of(small_rule(count, "vel = 2 * random_direction()"),
                                      DistributionKind::displacement, 40);
  // A squared distance varies about as much as its mean.
  for (const Figure::Point& point : curve)
    CHECK_THAT(point.y, near(4 * point.x, 4 * 4 * point.x / std::sqrt(count)));
}

TEST_CASE("Displacement leaves out the particles that go, and those that come") {
  Scene scene = small_rule(20, "start vel = random_direction()");
  scene.events = {{3, {{"count", 10}}}, {6, {{"count", 30}}}};
  CHECK_THAT(distribution_of(scene, DistributionKind::displacement, 10).back().y, near(100, 0.01));
}

TEST_CASE("Too few particles give an empty curve") {
  CHECK(distribution_of(small_rule(1, "set boundary = open"), DistributionKind::radial).empty());
  for (const DistributionKind kind : {DistributionKind::speed, DistributionKind::cluster_size,
                                      DistributionKind::radial, DistributionKind::displacement})
    CHECK(distribution_of(scene_of("lar", {"count=0"}), kind, 1).empty());
}

}  // namespace motes::test

#include <numbers>

#include "support/catch.hpp"
#include "support/scenes.hpp"

// The measures' help says where each means nothing. These tests keep those statements true.
namespace motes::test::measure_help_tests {

double at_start(const std::string& name, const std::vector<std::string>& settings,
                const char* key) {
  return measured(Simulation(scene_of(name, settings), {}), key);
}

TEST_CASE("A uniform gas has chance bodies, and a dense one is a single body") {
  CHECK(at_start("life", {}, "bodies") > 5);
  CHECK(at_start("life", {"count=8000"}, "largest_share") > 0.99);
  CHECK_THAT(at_start("life", {}, "neighbors"),
             near(1999 * std::numbers::pi * 64 / 144 / 144, 0.5));
  CHECK(at_start("lar", {"count=5000"}, "clusters") == 1);
  CHECK(at_start("swarm", {"count=20000"}, "clusters") == 1);
}

TEST_CASE("Random points and a lattice have the spacing that the help names") {
  // Nearest-neighbor distances of random points in a plane follow Rayleigh's distribution.
  CHECK_THAT(at_start("lar", {"count=20000"}, "spacing_cv"),
             near(std::sqrt(4 / std::numbers::pi - 1), 0.015));
  CHECK_THAT(at_start("lar", {"count=400", "layout=grid"}, "spacing_cv"), near(0, 1e-4));
}

TEST_CASE("Random and straight flight have the circling that the help names") {
  CHECK_THAT(at_start("flock", {}, "circling"), near(2.0 / 3, 0.025));
  CHECK_THAT(at_start("flock", {"flatten=true"}, "circling"), near(0.5, 0.025));
  const Simulation straight(with_particles(scene_of("flock"), {{0, 0, 0, 0, 2, 0}}), {});
  CHECK(measured(straight, "circling") == 1);
}

TEST_CASE("Measures of the last step are 0 at step 0") {
  CHECK(at_start("silk", {}, "mean_speed") == 0);
  CHECK(at_start("flock", {}, "neighbors") == 0);
  CHECK(at_start("swarm", {}, "alignment") == 0);
  CHECK(at_start("swarm", {"count=20000"}, "collision_share") == 0);
}

}  // namespace motes::test::measure_help_tests

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {

// The systems are chaotic, so the ranges are wide. life_test.cpp checks the equations.
TEST_CASE("The article's presets grow their bodies") {
  const std::vector<std::tuple<const char*, Range, Range, Range>> expectations{
      {"life/squids", {5, 15}, {0.88, 1}, {140, 450}},
      {"life/worms", {7, 20}, {0.85, 1}, {180, 520}},
      {"life/bugs", {14, 28}, {0.33, 0.6}, {19, 30}}};
  for (const auto& [preset, bodies, share, neighbors] : expectations) {
    INFO(preset);
    Simulation simulation(scene_of(preset), {});
    advance(simulation, 2000);
    CHECK_THAT(measured(simulation, "bodies"), between(bodies.min, bodies.max));
    CHECK_THAT(measured(simulation, "body_share"), between(share.min, share.max));
    CHECK_THAT(measured(simulation, "neighbors"), between(neighbors.min, neighbors.max));
  }
}

TEST_CASE("Atoms grow their nuclei, on average over several seeds") {
  struct Statistic {
    const char* key;
    double mean;       ///< Over the seeds 101 to 130, at step 2,000.
    double deviation;  ///< The standard deviation between those seeds.
  };
  const std::vector<Statistic> expected{
      {"bodies", 14.7, 2.5}, {"body_share", 0.686, 0.029}, {"neighbors", 127, 23}};
  constexpr int seeds = 6;
  std::vector<double> means(expected.size());
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    Simulation simulation(scene_of("life/atoms", {}, seed), {});
    advance(simulation, 2000);
    for (std::size_t i = 0; i < expected.size(); ++i)
      means[i] += measured(simulation, expected[i].key) / seeds;
  }
  for (std::size_t i = 0; i < expected.size(); ++i) {
    INFO(expected[i].key);
    const double standard_error = expected[i].deviation * std::sqrt(1.0 / seeds + 1.0 / 30);
    CHECK_THAT(means[i], near(expected[i].mean, 3 * standard_error));
  }
}

TEST_CASE("Every life preset is alive after 5,000 steps: not frozen, not a gas, not one speck") {
  for (const auto& [key, whole] : built_in_presets()) {
    if (!key.starts_with("life/")) continue;
    INFO(key);
    // A large one is tried on a patch of the same density.
    Simulation simulation(whole, {});
    if (whole.params["count"].number() > 3000) {
      simulation.apply(SetParams{{{"keep_density", true}, {"count", 3000}}});
      simulation.apply(Restart{whole.seed});
    }
    advance(simulation, 5000);
    CHECK(measured(simulation, "mean_speed") > 0.03);
    CHECK(measured(simulation, "body_share") > 0.3);
    CHECK(measured(simulation, "bodies") >= 3);
  }
}

}  // namespace motes::test

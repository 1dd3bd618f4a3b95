#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {

TEST_CASE("The article's presets grow the bodies that were computed independently") {
  const std::vector<std::tuple<const char*, Range, Range, Range>> expectations{
      {"life/squids", {5, 15}, {0.88, 1}, {140, 450}},
      {"life/worms", {7, 20}, {0.85, 1}, {180, 520}},
      {"life/atoms", {8, 22}, {0.55, 0.8}, {75, 230}},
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

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {

// The systems are chaotic, so the ranges are wide. lar_test.cpp checks the equations.
TEST_CASE("Each LAR preset shows what it is named for") {
  struct Expectation {
    const char* preset;
    int step;
    std::vector<std::tuple<const char*, double, double>> measures;
  };
  const std::vector<Expectation> expectations{
      {"spread", 300, {{"spacing_cv", 0.04, 0.15}}},
      {"vortex", 2000, {{"rotation", 0.9, 1}}},
      {"crystal", 2000, {{"mean_speed", 0, 0.02}, {"spacing_cv", 0.05, 0.14}}},
      {"large-crystal", 2000, {{"mean_speed", 0, 0.03}, {"spacing_cv", 0.07, 0.15}}},
      {"inner-vortex", 2000, {{"rotation", 0.75, 1}}},
      {"disc-vortex", 2000, {{"rotation", 0.85, 1}}},
      {"sequential-vortex", 1000, {{"rotation", 0.9, 1}}},
      {"clumps", 2000, {{"clusters", 28, 45}}},
      {"clusters", 2000, {{"clusters", 16, 30}}},
      {"fading-stripes", 100, {{"chain", 0.18, 0.45}}},
      {"fading-stripes", 2000, {{"chain", 0, 0.15}}},
      {"labyrinth", 0, {{"chain", 0, 0.04}}},
      {"labyrinth", 2000, {{"chain", 0.35, 0.62}}},
      {"slow-labyrinth", 2000, {{"chain", 0.24, 0.45}}},
      {"restless-labyrinth", 2000, {{"chain", 0.32, 0.62}}},
      {"coral", 1500, {{"clusters", 180, 280}, {"mean_speed", 0.45, 0.66}}},
      {"spots", 2000, {{"clusters", 760, 930}}},
      {"fingerprint", 1500, {{"chain", 0.6, 0.76}}},
      {"sticky-fluid", 600, {{"clusters", 1, 4}}},
  };
  for (const auto& [preset, step, measures] : expectations) {
    Simulation simulation(scene_of(std::string("lar/") + preset), {});
    advance(simulation, step);
    for (const auto& [key, low, high] : measures) {
      INFO(preset << " at step " << step << ": " << key);
      CHECK_THAT(measured(simulation, key), between(low, high));
    }
  }
}

// About one seed in twenty still has a second drop, so no single seed can be relied on.
TEST_CASE("With most seeds, one body gathers everything within 2,000 steps") {
  int single_bodies = 0;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Simulation simulation(scene_of("lar/one-body", {}, seed), {});
    advance(simulation, 2000);
    single_bodies += measured(simulation, "clusters") == 1 ? 1 : 0;
  }
  CHECK(single_bodies >= 6);
}

TEST_CASE("Without lead there is no vortex") {
  Simulation simulation(scene_of("lar/vortex", {"lead=0"}), {});
  advance(simulation, 2000);
  CHECK(measured(simulation, "rotation") < 0.5);
}

}  // namespace motes::test

#include "models/swarm/steering.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test::swarm_preset_tests {

/// The mean cosine between a boid's next 50 steps and those of its 6 nearest, over all pairs.
double alignment_over_50_steps(Simulation& simulation) {
  const std::size_t count = simulation.world().particles.size();
  std::vector<Vec3> ways(count);
  Rows rows;
  for (int step = 0; step < 50; ++step) {
    simulation.step();
    rows = rows_of(simulation, 4);
    for (std::size_t i = 0; i < count; ++i)
      ways[i] = ways[i] + Vec3{static_cast<float>(rows[i][2]), static_cast<float>(rows[i][3])};
  }
  double sum = 0;
  for (std::size_t i = 0; i < count; ++i) {
    std::vector<std::pair<double, std::size_t>> others(count);
    for (std::size_t j = 0; j < count; ++j) {
      const double x = rows[j][0] - rows[i][0];
      const double y = rows[j][1] - rows[i][1];
      others[j] = {x * x + y * y, j};
    }
    std::partial_sort(others.begin(), others.begin() + 7, others.end());
    for (std::size_t k = 1; k <= 6; ++k) {
      const Vec3 other = ways[others[k].second];
      sum += dot(ways[i], other) / std::max(1.0f, length(ways[i]) * length(other));
    }
  }
  return sum / 6 / static_cast<double>(count);
}

// The ranges are wide, and prove nothing about the rules, which swarm_test.cpp checks one by one.
// The large swarms settle early.
TEST_CASE("Each swarm preset is as aligned as it should be") {
  const std::vector<std::tuple<const char*, int, double, double>> expectations{
      {"roads", 1600, 0.08, 0.4},      {"clumps", 1600, 0.08, 0.35},
      {"flocks", 1600, 0.88, 1},       {"eye-contact", 1600, 0, 0.45},
      {"stream", 1600, 0.7, 1},        {"coarse-foam", 400, 0.04, 0.3},
      {"fine-foam", 400, 0.04, 0.3},   {"many-flocks", 400, 0.88, 1},
      {"great-flocks", 400, 0.8, 1},   {"headings", 1600, 0.75, 1},
      {"one-path", 1000, 0, 0.45},     {"one-path", 1600, 0.55, 0.97},
      {"manipulation", 1600, 0.85, 1}, {"groups", 1600, 0.08, 0.42},
      {"gradients", 800, 0.8, 1}};
  for (const auto& [preset, step, low, high] : expectations) {
    Simulation simulation(scene_of(std::string("swarm/") + preset), {});
    advance(simulation, step);
    double exact = 0;
    double live = 0;
    for (int i = 0; i < 4; ++i) {
      exact += alignment_over_50_steps(simulation) / 4;
      live += measured(simulation, "alignment") / 4;
    }
    CAPTURE(preset);
    CHECK_THAT(exact, between(low, high));
    CHECK_THAT(live, near(exact, 0.15));
    if (std::string_view(preset) == "clumps")
      CHECK_THAT(measured(simulation, "clusters"), between(28, 50));
  }
}

TEST_CASE("Manipulators keep the other boids near their goal") {
  const auto distance_from_goal = [](const Scene& scene) {
    Simulation simulation(scene, {});
    advance(simulation, 2400);
    double sum = 0;
    int samples = 0;
    for (int i = 0; i < 40; ++i) {
      advance(simulation, 50);
      const Particles& boids = simulation.world().particles.read();
      for (std::size_t row = 0; row < boids.size(); ++row) {
        if (swarm::is_manipulator(boids, row)) continue;
        sum += length(boids.position(row) - swarm::goal_of(simulation.world()));
        ++samples;
      }
    }
    return sum / samples;
  };
  Scene scene = scene_of("swarm/manipulation");
  CHECK_THAT(distance_from_goal(scene), between(50, 150));
  scene.events.clear();
  CHECK(distance_from_goal(scene) > 250);
}

TEST_CASE("Boids that separate late collide, and stay aligned") {
  Simulation simulation(scene_of("swarm/collisions"), {});
  advance(simulation, 300);
  int steps_with_collision = 0;
  for (int step = 0; step < 300; ++step) {
    simulation.step();
    const auto collided = simulation.world().particles.read()[swarm::columns::collided];
    steps_with_collision += std::ranges::count(collided, 1.0f) > 0 ? 1 : 0;
  }
  CHECK(steps_with_collision > 150);
  CHECK(measured(simulation, "alignment") > 0.85);
}

}  // namespace motes::test::swarm_preset_tests

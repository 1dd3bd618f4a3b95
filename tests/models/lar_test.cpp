#include "support/cases.hpp"
#include "support/catch.hpp"

namespace motes::test {
namespace {

/// The model's equations in double precision, written apart from the law.
Rows lar_step(const Rows& rows, const Params& params) {
  const auto p = [&](const char* key) { return params[key].number(); };
  const bool ranged = params["use_ranges"].flag();
  Rows next;
  for (const auto& self : rows) {
    double ax = -p("center_pull") * self[0];
    double ay = -p("center_pull") * self[1];
    for (const auto& other : rows) {
      const double dx = other[0] + p("lead") * other[2] - self[0];
      const double dy = other[1] + p("lead") * other[3] - self[1];
      const double r = std::hypot(dx, dy);
      if (&other == &self || r <= p("min_distance")) continue;
      const double attracted = !ranged || r <= p("attraction_range") ? 1 : 0;
      const double repelled = !ranged || r <= p("repulsion_range") ? 1 : 0;
      const double f =
          (p("attraction") * attracted - p("repulsion") * repelled) / (r * r) -
          (p("collision") + p("collision_response")) * std::max(0.0, 2 * p("particle_radius") - r);
      const double swirl = p("swirl") * attracted / (r * r);
      ax += (f * dx - swirl * dy) / r;
      ay += (f * dy + swirl * dx) / r;
    }
    const double vx = p("friction_decay") * self[2] + ax;
    const double vy = p("friction_decay") * self[3] + ay;
    const double brake = std::min(1.0, p("max_speed") / std::hypot(vx, vy));
    next.push_back({self[0] + vx * brake, self[1] + vy * brake, vx * brake, vy * brake});
  }
  return next;
}

/// On quarter units, where no rounding decides whether a pair is in range.
Rows scattered_particles(Random& random, int count, int side, int speed) {
  const auto quarters = [&](int most) { return (random.below(8 * most + 1) - 4 * most) / 4.0; };
  Rows rows;
  for (int i = 0; i < count; ++i)
    rows.push_back({quarters(side), quarters(side), quarters(speed), quarters(speed)});
  return rows;
}

}  // namespace

TEST_CASE("LAR matches a step worked out in double precision") {
  const Scene scene =
      with_particles(scene_of("lar", {"max_speed=4", "swirl=0.6"}), fixture_rows("lar-start.csv"));
  check_every_engine(scene, 1, fixture_rows("lar-after-1.csv"), 2e-5);
}

TEST_CASE("LAR follows its equations on random scenes, at counts that fill no tile") {
  Random random(7, "lar scenes");
  for (const int count : {1, 2, 7, 33, 255, 257, 700}) {
    CAPTURE(count);
    Scene scene = scene_of("lar", {"max_speed=50", "min_distance=2.1"});
    scene.params.set("use_ranges", count != 33);
    scene.params.set("attraction_range", random.below(40) + 0.03);
    scene.params.set("repulsion_range", random.below(40) + 0.03);
    scene.params.set("lead", random.below(5) / 2.0);
    scene.params.set("swirl", random.below(2) * 1.5);
    const Rows start = scattered_particles(random, count, 5 + count / 4, 12);
    check_every_engine(with_particles(scene, start), 1, lar_step(start, scene.params), 2e-4);
  }
}

TEST_CASE("In a sequential update each particle sees those before it where they have moved to") {
  Random random(3, "sequential");
  for (const char* ranges : {"use_ranges=true", "use_ranges=false"}) {
    Scene scene = scene_of("lar", {"update=sequential", "max_speed=3", "swirl=0.6", "lead=0",
                                   "attraction_range=13.03", "repulsion_range=20.03", ranges});
    const Rows start = scattered_particles(random, 60, 50, 2);
    Rows expected = start;
    for (std::size_t i = 0; i < start.size(); ++i)
      expected[i] = lar_step(expected, scene.params)[i];
    REQUIRE(largest_difference(expected, lar_step(start, scene.params)) > 0.1);
    scene.params.set("lead", 2);  // It is not used.
    check_every_engine(with_particles(scene, start), 1, expected, 2e-4);
  }
}

TEST_CASE("A sequential step does not depend on the order that a driver has left the rows in") {
  Simulation sorted(scene_of("lar"), {});
  advance(sorted, 3);
  Simulation by_id(with_particles(scene_of("lar", {"update=sequential"}), rows_of(sorted, 4)), {});
  sorted.apply(SetParams{{{"update", "sequential"}}});
  advance(sorted, 3);
  advance(by_id, 3);
  CHECK(hash_of(sorted) == hash_of(by_id));
}

TEST_CASE("A LAR particle does not feel its own lead") {
  const Scene scene =
      with_particles(scene_of("lar", {"center_pull=0", "max_speed=10"}), {{0, 0, 4, 0}});
  check_every_engine(scene, 1, {{2.8, 0, 2.8, 0}}, 1e-6);
}

TEST_CASE("The pointer and the stirrer push outward, less toward their rim") {
  const std::vector<std::string> quiet{"center_pull=0", "max_speed=10", "stir_orbit=1000",
                                       "stir_radius=100", "stir_strength=2"};
  for (const EngineOptions& engine : every_engine()) {
    Simulation simulation(
        with_particles(scene_of("lar", quiet), {{30, 40}, {0, 0}, {300, 0}, {1000, -25}}), engine);
    simulation.apply(HoldBrush{Brush{.tool = "repel", .radius = 100, .strength = 3}});
    advance(simulation, 1);
    CHECK(largest_difference(rows_of(simulation, 2),
                             {{30.9, 41.2}, {0, 0}, {300, 0}, {1000, -26.5}}) < 1e-4);
  }
}

TEST_CASE("The stirrer goes around at its speed") {
  Simulation simulation(
      scene_of("lar", {"count=0", "stir_strength=1", "stir_orbit=100", "stir_speed=2"}), {});
  advance(simulation, 50);
  const Vec3 at = simulation.frame()->drawing.below.at(0).from;
  CHECK_THAT(at.x, near(100 * std::cos(1.0), 1e-3));
  CHECK_THAT(at.y, near(100 * std::sin(1.0), 1e-3));
}

TEST_CASE("Force arrows point toward the other body for attraction and away for repulsion") {
  Simulation simulation(with_particles(scene_of("lar/two-body"), {{0, 0}, {0, 60}}), {});
  const std::vector<Mark> arrows = simulation.frame()->drawing.above;
  REQUIRE(arrows.size() == 4);
  CHECK(arrows[0].to.y > 0);
  CHECK(arrows[0].color.g > arrows[0].color.r);
  CHECK(arrows[1].to.y < 0);
  CHECK(arrows[1].color.r > arrows[1].color.g);
  CHECK(-arrows[1].to.y > arrows[0].to.y);
}

TEST_CASE("Coincident particles and a runaway leave LAR finite") {
  Rows rows(100, {1, 1, 0, 0});
  rows.push_back({1e30, -1e30, 1e30, 0});
  rows.push_back({1 + 1e-7, 1, 0, 0});
  for (const EngineOptions& engine : every_engine()) {
    for (const char* ranges : {"use_ranges=true", "use_ranges=false"}) {
      Simulation simulation(
          with_particles(scene_of("lar", {"min_distance=0", "attraction=1e9", ranges}), rows),
          engine);
      advance(simulation, 5);
      CHECK(all_finite(simulation));
    }
  }
}

TEST_CASE("LAR gives the same bits on any threads and instruction set") {
  check_same_bits(scene_of("lar/spinners", {"count=9001"}), 12);
  check_same_bits(scene_of("lar/vortex", {"count=203"}), 50);
}

TEST_CASE("coral-unit is coral, 512 times smaller") {
  Simulation large(scene_of("lar/coral"), {});
  Simulation small(scene_of("lar/coral-unit"), {});
  advance(large, 3);
  advance(small, 3);
  Rows scaled = rows_of(small, 2);
  for (auto& row : scaled) row = {row[0] * 512, row[1] * 512};
  CHECK(largest_difference(scaled, rows_of(large, 2)) < 1e-3);
}

}  // namespace motes::test

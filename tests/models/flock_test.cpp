#include "models/flock/flock.hpp"

#include <numbers>

#include "support/cases.hpp"
#include "support/catch.hpp"

namespace motes::test {
namespace {

constexpr std::size_t all_columns = 20;

/// Birds in still air, with a pull of the center only if asked for.
Scene sky(const Rows& birds, std::vector<std::string> settings = {}) {
  settings.insert(settings.begin(), {"current=0", "center_pull=false"});
  return with_particles(scene_of("flock", settings), birds);
}

/// Checks the first bird after a step, given its velocity before the speed rules and what they
/// multiply it by.
void check_first_bird(const Scene& scene, std::array<double, 3> v, double haste = 1.8) {
  const std::vector<double> start = rows_of(Simulation(scene, {}), 3)[0];
  const Rows expected{{start[0] + haste * v[0], start[1] + haste * v[1], start[2] + haste * v[2],
                       0.99 * haste * v[0], 0.99 * haste * v[1], 0.99 * haste * v[2]}};
  for (const EngineOptions& engine : every_engine()) {
    INFO(name_of(engine));
    Simulation simulation(scene, engine);
    advance(simulation, 1);
    CHECK(largest_difference({rows_of(simulation, 6)[0]}, expected) < 1e-4);
  }
}

double band_weight(double t) { return std::pow(std::cos(std::numbers::pi * t), 2); }

}  // namespace

// A speed of 2 is within every bird's limits, and fear is 0.8 after the first step.
TEST_CASE("Each band acts on a bird as its formula says") {
  const auto with_neighbor_at = [](double y) {
    return sky({{0, 0, 0, 2, 0, 0, 0}, {0, y, 0, 0, 0, 3, 0}});
  };
  check_first_bird(with_neighbor_at(20), {2, -0.01 * (0.5 / 0.0625 - 1), 0});
  check_first_bird(with_neighbor_at(60), {2, 0, 0.01 * band_weight((0.5625 - 0.5) / 0.3)});
  check_first_bird(with_neighbor_at(78), {2, 0.004 * band_weight((0.950625 - 0.8) / 0.2), 0});
  check_first_bird(with_neighbor_at(81), {2, 0, 0});
}

TEST_CASE("An attractor acts beyond its zone only, and the center pulls from 200 on") {
  const Rows bird{{0, 0, 0, 2, 0, 0, 0}};
  check_first_bird(sky(bird, {"attractors=[[0,0,180],[0,170,0]]"}),
                   {2, 0, 0.001 * (180 * 180 - 32'000)});
  check_first_bird(sky({{0, 300, 0, 2, 0, 0, 0}}, {"center_pull=true"}), {2, -0.025, 0});
}

TEST_CASE("Prey flee a predator, which chases them") {
  const double alarm = 0.1 * (32'000.0 / (100 * 100) - 1);
  check_first_bird(sky({{0, 0, 0, 2, 0, 0, 0}, {0, 100, 0, 0, 0, 2, 1}}), {2, -alarm, 0},
                   1 + 0.8 * (1 + 0.1 * alarm));
  check_first_bird(sky({{0, 100, 0, 0, 0, 2, 1}, {0, 0, 0, 2, 0, 0, 0}}), {0, -2 * 0.04 * alarm, 2},
                   1);
  const double s = 110.0 * 110 / (4 * 6400);
  check_first_bird(sky({{0, 0, 0, 2, 0, 0, 1}, {0, 110, 0, 0, 0, 2, 1}}),
                   {2, 0, 2 * 0.3 * (1 + band_weight((s - 0.4) / 0.3))}, 1);
}

TEST_CASE("A predator eats prey that it touches, and is then sated") {
  for (const EngineOptions& engine : every_engine()) {
    Simulation simulation(
        sky({{0, 5, 0, 2, 0, 0, 0}, {0, 0, 0, 2, 0, 0, 1}, {90, 0, 0, 2, 0, 0, 0}}), engine);
    advance(simulation, 1);
    CHECK(simulation.world().particles.size() == 2);
    CHECK(measured(simulation, "caught") == 1);
    CHECK(rows_of(simulation, all_columns)[0][flock::column::drive] < 0.01);
  }
}

TEST_CASE("The pointer scatters birds all along its ray") {
  Simulation simulation(sky({{10, 0, -500, 0, 2, 0, 0}}), {});
  simulation.apply(
      HoldBrush{Brush{.tool = "repel", .ray = {0, 0, -1}, .radius = 40, .strength = 1}});
  advance(simulation, 1);
  CHECK(largest_difference(rows_of(simulation, 3), {{10 + 1.8 * 0.75, 3.6, -500}}) < 1e-4);
}

TEST_CASE("Attractors are placed, dragged and removed with the mouse") {
  Simulation simulation(scene_of("flock", {"count=1", "attractors=[[0,0,30]]"}), {});
  const auto attractors = [&] { return simulation.scene().params["attractors"]; };
  simulation.apply(Dab{{.tool = "place_attractor", .at = {100, 0, 0}, .begins = true}});
  simulation.apply(Dab{{.tool = "place_attractor", .at = {3, 0, 0}, .begins = true}});
  simulation.apply(Dab{{.tool = "place_attractor", .at = {-50, 20, 0}, .previous = {3, 0, 0}}});
  CHECK(attractors() == Value(Value::List{Value::List{-50, 20, 30}, Value::List{100, 0, 0}}));
  simulation.apply(Dab{{.tool = "remove_attractor", .at = {101, 0, 0}, .begins = true}});
  CHECK(attractors().list().size() == 1);
}

TEST_CASE("The backends agree on a whole flock, with predators, attractors and the current") {
  const Scene scene =
      scene_of("flock", {"count=1203", "predators=9", "current=0.2", "attractors=[[5,6,7]]"});
  Simulation simulation(scene, {});
  advance(simulation, 1);
  check_every_engine(scene, 1, rows_of(simulation, 6), 5e-3);
}

TEST_CASE("A flock gives the same bits on any threads and instruction set") {
  check_same_bits(scene_of("flock/hunt", {"count=701"}), 120);
  check_same_bits(scene_of("flock/word", {"count=301"}), 200);
}

TEST_CASE("Attractors in a row make a ring, but not without alignment") {
  Simulation ring(scene_of("flock/ring"), {});
  advance(ring, 1200);
  CHECK(measured(ring, "circling") > 0.95);
  CHECK_THAT(measured(ring, "ring_radius"), near(133.5, 8));
  double center = 0;
  double square = 0;
  for (const auto& at : rows_of(ring, 3)) {
    center += at[0] / 2000;
    square += (at[1] * at[1] + at[2] * at[2]) / 2000;
  }
  CHECK_THAT(center, near(51, 8));
  CHECK_THAT(std::sqrt(square - std::pow(measured(ring, "ring_radius"), 2)), near(14, 6));

  Simulation unaligned(scene_of("flock/ring", {"alignment=0"}), {});
  advance(unaligned, 1200);
  CHECK(measured(unaligned, "circling") < 0.88);
}

TEST_CASE("Only prey with a panic limit get caught") {
  Simulation hunt(scene_of("flock/hunt"), {});
  Simulation safe(scene_of("flock/predators", {"count=500"}), {});
  advance(hunt, 3600);
  advance(safe, 3600);
  CHECK_THAT(measured(hunt, "caught"), between(8, 45));
  CHECK(measured(safe, "caught") <= 1);
}

}  // namespace motes::test

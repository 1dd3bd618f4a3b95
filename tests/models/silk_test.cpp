#include "models/silk/silk.hpp"

#include <numbers>

#include "support/cases.hpp"
#include "support/catch.hpp"

namespace motes::test {
namespace {

/// The default stream function in double precision.
double stream_function(double x, double y, double t) {
  constexpr double pi = std::numbers::pi;
  const double rho = std::sqrt((x - 0.5) * (x - 0.5) + (y - 0.5) * (y - 0.5) + 0.03 * 0.03);
  return 0.3 * std::sin(2 * pi * x + 0.5 * t) * std::sin(2 * pi * y) +
         0.25 * std::sin(3 * pi * x) * std::sin(3 * pi * y + 0.3 * t) +
         0.2 * std::sin(4 * pi * rho + 0.4 * t) + 0.15 * (x - 0.5) * (y - 0.5) * std::sin(0.5 * t);
}

}  // namespace

TEST_CASE("Silk matches 50 steps worked out in double precision") {
  const Scene scene =
      with_particles(scene_of("silk", {"respawn=false"}), fixture_rows("silk-start.csv"));
  const Rows expected = fixture_rows("silk-after-50.csv");
  for (const Backend backend : {Backend::reference, Backend::cpu, Backend::gpu}) {
    Simulation simulation(scene, on(backend));
    advance(simulation, 50);
    Rows rows = rows_of(simulation, 5);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      CHECK(std::hypot(rows[i][0] - expected[i][0], rows[i][1] - expected[i][1]) < 2e-5);
      CHECK_THAT(rows[i][4], near(expected[i][2], 0.01));
    }
  }
}

TEST_CASE(
    "Velocity and vorticity are the stream function's derivatives, and the flow has no "
    "divergence") {
  Simulation simulation(scene_of("silk", {"count=1"}), {});
  advance(simulation, 1500);
  const silk::FlowField flow = silk::flow_of(simulation.world());
  Random random(5, "points");
  for (int i = 0; i < 100; ++i) {
    const Vec3 at{random.unit(), random.unit()};
    const double h = 1e-4;
    const auto psi = [&](double dx, double dy) { return stream_function(at.x + dx, at.y + dy, 3); };
    CHECK_THAT(flow(at).velocity.x, near((psi(0, h) - psi(0, -h)) / (2 * h), 1e-4));
    CHECK_THAT(flow(at).velocity.y, near((psi(-h, 0) - psi(h, 0)) / (2 * h), 1e-4));
    CHECK_THAT(
        flow(at).vorticity,
        near((4 * psi(0, 0) - psi(h, 0) - psi(-h, 0) - psi(0, h) - psi(0, -h)) / (h * h), 5e-3));
    const Vec3 dx{1.0f / 1024, 0};
    const Vec3 dy{0, 1.0f / 1024};
    const float outflow = flow(at + dx).velocity.x - flow(at - dx).velocity.x +
                          flow(at + dy).velocity.y - flow(at - dy).velocity.y;
    CHECK_THAT(outflow * 512, near(0, 0.03));  // Each term alone is about 20.
  }
}

TEST_CASE("Halving the time step cuts the error about sixteenfold") {
  // Steps this long keep the method's error well above that of single precision.
  const auto ends = [](int steps) {
    Scene scene = scene_of("silk", {"respawn=false", "count=400", "softening=0.2"});
    scene.params.set("dt", 0.16 / steps);
    Simulation simulation(scene, {});
    advance(simulation, steps);
    return rows_of(simulation, 2);
  };
  const Rows exact = ends(160);
  const auto error = [&](int steps) {
    const Rows rows = ends(steps);
    double sum = 0;
    for (std::size_t i = 0; i < rows.size(); ++i)
      sum += std::hypot(rows[i][0] - exact[i][0], rows[i][1] - exact[i][1]);
    return sum;
  };
  CHECK_THAT(error(10) / error(20), between(12, 24));
}

TEST_CASE("Respawning keeps the screen covered, unseen") {
  Simulation simulation(scene_of("silk"), {});
  for (int round = 0; round < 5; ++round) {
    advance(simulation, 1000);
    CHECK(measured(simulation, "coverage") > 0.93);
  }
  const Rows before = rows_of(simulation, 8);
  advance(simulation, 1);
  const Rows after = rows_of(simulation, 8);
  int jumps = 0;
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (std::hypot(after[i][0] - before[i][0], after[i][1] - before[i][1]) < 0.05) continue;
    ++jumps;
    CHECK(after[i][2] == 0);
    CHECK(after[i][3] == 0);
    CHECK(after[i][7] == 0);
  }
  CHECK(jumps > 0);
}

TEST_CASE("The unsoftened center is finite, and a new phase speed causes no jump") {
  Simulation simulation(with_particles(scene_of("silk/literal"), {{0.5, 0.5}}), {});
  advance(simulation, 500);
  CHECK(all_finite(simulation));
  const float before = silk::flow_of(simulation.world())({0.3f, 0.2f}).psi;
  simulation.apply(SetParams{{{"phase_speeds", Value::List{5, -5, 5}}}});
  CHECK(silk::flow_of(simulation.world())({0.3f, 0.2f}).psi == before);
}

TEST_CASE("The pointer pushes threads aside") {
  Simulation simulation(with_particles(scene_of("silk", {"dt=0"}), {{0.55, 0.5}}), {});
  simulation.apply(
      HoldBrush{Brush{.tool = "repel", .at = {0.5f, 0.5f}, .radius = 0.1f, .strength = 0.02f}});
  advance(simulation, 1);
  CHECK(largest_difference(rows_of(simulation, 2), {{0.56, 0.5}}) < 1e-6);
}

TEST_CASE("Silk gives the same bits on any threads and instruction set") {
  check_same_bits(scene_of("silk", {"count=5003", "lifetime_min=0.01", "lifetime_max=0.05"}), 20);
}

}  // namespace motes::test

#include "core/edit.hpp"
#include "motes/species.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// Two particles 1.5 apart across the world's edge, with nothing but their forces.
Rows pair_after_a_step(std::vector<std::string> settings, const EngineOptions& engine) {
  settings.insert(settings.end(),
                  {"matrix=[[0,2],[-1,0]]", "radius=4", "core_radius=2", "core_strength=8",
                   "gain=0.5", "jitter=0", "max_speed=0", "friction_decay=1"});
  Simulation simulation(
      with_particles(scene_of("life", settings), {{143.5, 9, 0, 0, 0}, {1, 9, 0, 0, 1}}), engine);
  advance(simulation, 1);
  return rows_of(simulation, 4);
}

}  // namespace

TEST_CASE("The laws linear and formula give the pull that they say, and the core still adds") {
  // The core pushes with 8 * (1 - 1.5 / 2) = 2.
  for (const EngineOptions& engine : every_engine()) {
    INFO(name_of(engine));
    CHECK(largest_difference(pair_after_a_step({"law=linear"}, engine),
                             {{1, 9, 1.5, 0}, {3.25, 9, 2.25, 0}}) < 1e-4);
    CHECK(largest_difference(
              pair_after_a_step({"law=formula", "formula=a * r^2 + radius / core_radius"}, engine),
              {{1.75, 9, 2.25, 0}, {2.125, 9, 1.125, 0}}) < 1e-4);
    CHECK(largest_difference(pair_after_a_step({"law=formula", "formula=sqrt(a - 1)"}, engine),
                             {{143, 9, -0.5, 0}, {2, 9, 1, 0}}) < 1e-4);
  }
}

TEST_CASE(
    "A formula that spells out a built-in law follows it, with radii by pair and with passes") {
  for (const char* extra : {"gravity=0.01", "radii=[[3,8],[6,5]]", "core_radii=[[1,2],[0,3]]",
                            "passes=[[0,1],[1,1]]"}) {
    const Scene linear = scene_of("life", {"count=400", "world_width=60", "world_height=60",
                                           "matrix=[[1,-2],[0.5,3]]", "law=linear", extra});
    const Scene typed = edited(linear, {{"law", "formula"}, {"formula", "a * (radius - r)"}});
    Simulation expected(linear, {});
    advance(expected, 1);
    for (const Backend backend : {Backend::cpu, Backend::gpu}) {
      INFO(extra << " on " << motes::name_of(backend));
      Simulation simulation(typed, on(backend, Neighbors::grid));
      advance(simulation, 1);
      CHECK(largest_difference(rows_of(simulation, 5), rows_of(expected, 5)) < 1e-4);
    }
    check_same_bits(typed, 3);
  }
}

TEST_CASE("The force plot follows the formula") {
  const Scene scene = scene_of(
      "life", {"matrix=[[3]]", "law=formula", "formula=a * r", "radius=8", "core_radius=2"});
  const auto curve = species_of(scene.model->info()).force_curve(scene.settled_params(), 0, 0);
  for (const Vec3 point : curve.points)
    CHECK_THAT(point.y, near(3 * point.x - 8 * std::max(0.0, 1 - point.x / 2.0), 1e-5));
  CHECK(curve.points.back().x == 8);
  CHECK_THAT(curve.range.max, between(23, 24));
}

TEST_CASE("A mistake in the formula is refused with its place") {
  const Scene scene = scene_of("life", {"law=formula"});
  CHECK_THROWS_WITH(edited(scene, {{"formula", "a * d"}}),
                    mentions("formula, line 1, column 5: `d` is not known"));
  CHECK_THROWS_WITH(edited(scene, {{"formula", "sum(r)"}}), mentions("for whole rules"));
  CHECK_THROWS_WITH(edited(scene, {{"formula", "vec(r, a)"}}), mentions("a number"));
  CHECK_THROWS_WITH(edited(scene, {{"formula", ""}}), mentions("expected a value"));
}

}  // namespace motes::test

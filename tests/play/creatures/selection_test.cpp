// Finding particles, and what the commands on a selection do to them.
#include "core/creatures/picking.hpp"
#include "support/catch.hpp"
#include "support/creature_edits.hpp"
#include "support/performances.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// Particles 0 to 2 lie across the corner of a world of 100 by 100, and 3 is far from them.
Scene corner_creature(const std::string& boundary = "wrap") {
  return with_particles(
      scene_of("life", {"world_width=100", "world_height=100", "boundary=" + boundary}),
      {{99, 99, 1, 0, 0}, {1, 99, 0, 0, 1}, {1, 1, 2, 3, 1}, {50, 40, 0, 0, 2}});
}

EditSelection on_ids(ParticleIds ids, EditSelection::Action action) {
  return {std::make_shared<ParticleIds>(std::move(ids)), std::move(action)};
}

Rows rows_after(const Scene& scene, const Command& command, std::size_t columns) {
  Simulation simulation(scene, {});
  simulation.apply(command);
  return rows_of(simulation, columns);
}

}  // namespace

TEST_CASE("A box, a lasso and a click find a creature across a wrapped edge") {
  const Scene scene = corner_creature();
  const World world = scene.start();
  const Particles& particles = world.particles.read();
  const Domain domain{{{}, {100, 100}}, {true, true}};
  const std::vector<Vec3> box{{-3, -3}, {3, -3}, {3, 3}, {-3, 3}};
  CHECK(ids_inside(particles, box, domain) == ParticleIds{0, 1, 2});
  CHECK(ids_inside(particles, box, {}) == ParticleIds{2});
  // An L, three worlds away, whose bounding box also holds particle 1.
  const std::vector<Vec3> lasso{{298, 98},  {300, 98},  {300, 100},
                                {302, 100}, {302, 102}, {298, 102}};
  CHECK(ids_inside(particles, lasso, domain) == ParticleIds{0, 2});

  const auto row = row_under(particles, {.at = {-0.8f, -0.8f}, .radius = 2}, 0.4f, domain);
  REQUIRE(row);
  CHECK(particles.ids()[*row] == 0);
  CHECK(creature_around(*scene.model, world, *row) == ParticleIds{0, 1, 2});
  CHECK(!row_under(particles, {.at = {20, 20}, .radius = 2}, 0.4f, domain));
}

TEST_CASE("A click takes a dense creature without the loose crowd that touches it") {
  // Links are 3 long. The crowd's spacing is 2.8, and the creature's 0.5.
  Rows rows;
  const auto add_square = [&](double left, int side, double spacing) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) rows.push_back({left + x * spacing, 20 + y * spacing});
    }
  };
  add_square(20, 5, 0.5);
  add_square(24.8, 10, 2.8);
  const Scene scene = with_particles(scene_of("life"), rows);
  // Two of the crowd are within 3 of the creature, and come along as its fringe.
  CHECK(creature_around(*scene.model, scene.start(), 0).size() == 25 + 2);
  CHECK(creature_around(*scene.model, scene.start(), 60).size() == 125);
}

TEST_CASE("In 3-D a click takes the particle in front") {
  const Scene scene =
      with_particles(in_three_dimensions(scene_of("lar")), {{0, 0, -9}, {0.5, 0, 9}, {3, 0, 20}});
  const Brush sight{.ray = {0, 0, -1}, .radius = 5};
  CHECK(row_under(scene.start().particles.read(), sight, 1, {}) == 1);
}

TEST_CASE("A selection across a wrapped corner moves, turns and is thrown in one piece") {
  const Scene scene = corner_creature();
  CHECK(rows_after(scene, on_ids({0, 1, 2}, EditSelection::Move{{10, -20}}), 2) ==
        Rows{{9, 79}, {11, 79}, {11, 81}, {50, 40}});

  // The centroid is (1/3, -1/3), about which (x, y) turns into (-y, x - 2/3).
  const Rows turned =
      rows_after(scene, on_ids({0, 1, 2}, EditSelection::Rotate{{0, 0, 1}, 0.25f}), 4);
  CHECK(largest_difference(
            turned,
            {{1, 100 - 5.0 / 3, 0, 1}, {1, 1.0 / 3, 0, 0}, {99, 1.0 / 3, -3, 2}, {50, 40, 0, 0}}) <
        1e-4);

  // Their mean velocity is (1, 1).
  CHECK(rows_after(scene, on_ids({0, 1, 2}, EditSelection::Throw{{5, 0}}), 4) ==
        Rows{{99, 99, 5, -1}, {1, 99, 4, -1}, {1, 1, 6, 2}, {50, 40, 0, 0}});
}

TEST_CASE("A selection stops at a closed edge with its shape, and turns about any axis in 3-D") {
  const Rows moved =
      rows_after(corner_creature("bounce"), on_ids({2, 3}, EditSelection::Move{{-30, 5}}), 2);
  CHECK(moved == Rows{{99, 99}, {1, 99}, {0, 6}, {49, 45}});

  const Scene deep = with_particles(in_three_dimensions(scene_of("lar")), {{0, 2, 0}, {0, -2, 0}});
  CHECK(largest_difference(
            rows_after(deep, on_ids({0, 1}, EditSelection::Rotate{{1, 0, 0}, 0.25f}), 3),
            {{0, 0, 2}, {0, 0, -2}}) < 1e-5);
}

TEST_CASE("Deleting, keeping and recoloring touch what they name, and the count follows") {
  Simulation simulation(corner_creature(), {});
  simulation.apply(on_ids({1, 3, 77}, EditSelection::Recolor{{4, 4, 4}}));
  simulation.apply(on_ids({0}, EditSelection::Delete{}));
  CHECK(rows_of(simulation, 5) == Rows{{1, 99, 0, 0, 4}, {1, 1, 2, 3, 1}, {50, 40, 0, 0, 4}});
  simulation.apply(on_ids({0, 3}, EditSelection::KeepOnly{}));
  CHECK(rows_of(simulation, 2) == Rows{{50, 40}});
  CHECK(simulation.scene().params["count"] == Value(1));
}

TEST_CASE("Commands that a model cannot carry out are refused, and change nothing") {
  Simulation flock(scene_of("flock", {"count=5"}), {});
  CHECK(!try_apply(flock, on_ids({0}, EditSelection::Delete{})));
  Simulation lar(scene_of("lar", {"count=5"}), {});
  CHECK(!try_apply(lar, on_ids({0}, EditSelection::Recolor{{0}})));

  Scene scene = corner_creature();
  scene.events = {{50, {{"species_shares", Value::List(5, 1)}}}};
  Simulation life(scene, {});
  const std::uint64_t before = hash_of(life);
  for (const std::size_t side : {2U, 6U}) {  // Too few for the particles, too many for the event.
    const Value matrix = Value::List(side, Value::List(side, 0));
    CHECK(!try_apply(life, on_ids({0}, EditSelection::Recolor{{1}, {{"matrix", matrix}}})));
  }
  CHECK(hash_of(life) == before);
  CHECK(life.world().params["species"] == Value(5));
}

}  // namespace motes::test

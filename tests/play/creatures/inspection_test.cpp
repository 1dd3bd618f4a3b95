#include "play/inspection.hpp"

#include "models/rule/rule.hpp"
#include "support/catch.hpp"
#include "support/creature_edits.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

bool is_about(Vec3 found, Vec3 expected) { return length(found - expected) < 1e-5f; }

}  // namespace

TEST_CASE("The inspector gives life's forces across an edge, before friction and the speed limit") {
  // The tent peaks at 5. At a distance of 1, the core pushes with half of its strength of 8.
  const Scene scene = with_particles(
      scene_of("life", {"law=tent", "gain=0.5", "gravity=0.25", "matrix=[[0,3],[0,0]]"}),
      {{2, 50, 0, 0, 0}, {141, 50, 0, 0, 1}, {2, 51, 0, 0, 0}, {30, 50, 0, 0, 1}});
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    const Simulation simulation(scene, on(backend));
    const Inspection found = inspect_particle(simulation, 0).value();
    CHECK(found.neighbor_count == 2);
    REQUIRE(found.neighbors.size() == 2);
    CHECK(found.neighbors[0].id == 2);
    CHECK(is_about(found.neighbors[0].force, {0, -2}));
    CHECK(found.neighbors[0].pull() < 0);
    CHECK(found.neighbors[1].offset == Vec3{-5, 0});
    CHECK(is_about(found.neighbors[1].force, {-1.5f, 0}));
    CHECK(is_about(found.from_neighbors, {-1.5f, -2}));
    CHECK(is_about(found.without_neighbors, {0, -0.25f}));
    CHECK(hash_of(simulation) == scene.start().particles.read().hash());
    CHECK(!inspect_particle(simulation, 4));
  }
}

TEST_CASE("The inspector gives lar's forces in 3-D") {
  const Scene scene = with_particles(
      in_three_dimensions(scene_of("lar", {"use_ranges=false", "attraction=300", "repulsion=100",
                                           "particle_radius=1", "center_pull=0.01", "swirl=0"})),
      {{4, 0, 0}, {4, 0, 10}});
  const Inspection found = inspect_particle(Simulation(scene, {}), 0).value();
  CHECK(is_about(found.from_neighbors, {0, 0, (300 - 100) / 100.0f}));
  CHECK(is_about(found.without_neighbors, {-0.04f, 0, 0}));
}

TEST_CASE("The inspector gives a rule's states, and its forces even where they do not add up") {
  const auto model =
      rule::model_for("set reach = 5\nstate mood = 7\nvel += mean(e * r) + random_direction()\n");
  const Scene scene = with_particles(Scene(*model), {{0, 0}, {2, 0}, {0, 4}});
  const Inspection found = inspect_particle(Simulation(scene, {}), 0).value();
  CHECK(found.values.back() == std::pair<std::string, float>("mood", 7));
  CHECK(is_about(found.neighbors.at(0).force, {0, 4}));
  CHECK(is_about(found.neighbors.at(1).force, {2, 0}));
  CHECK(is_about(found.from_neighbors, {1, 2}));
}

}  // namespace motes::test

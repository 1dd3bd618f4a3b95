#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test::flock_preset_tests {

TEST_CASE("Attractors that spell a word cage the birds between its outer letters") {
  const Scene scene = scene_of("flock/failed-word");
  Simulation simulation(scene, {});
  advance(simulation, 400);
  // The word runs from x = -150 to 145. Each end pulls on birds that are more than 179 away, which
  // leaves -34 to 29 free of both. A bird overshoots that by a step or two of about 4.
  const Rows birds = rows_of(simulation, 1);
  const auto [leftmost, rightmost] = std::ranges::minmax(birds);
  CHECK(leftmost[0] > -45);
  CHECK(rightmost[0] < 40);
}

}  // namespace motes::test::flock_preset_tests

#include "render/window_resolution.hpp"

#include "support/catch.hpp"

namespace motes::test {

TEST_CASE("The window's resolution settles where a picture is quick enough, and comes back") {
  WindowResolution resolution;
  resolution.record(1);
  CHECK(resolution.factor() == 1);
  const auto changes_while_drawing = [&](double seconds_at_full_size) {
    int changes = 0;
    for (int picture = 0; picture < 300; ++picture) {
      const double before = resolution.factor();
      resolution.record(seconds_at_full_size * before * before);
      changes += resolution.factor() != before ? 1 : 0;
    }
    return changes;
  };
  CHECK(changes_while_drawing(0.025) == 1);
  CHECK(resolution.factor() == 0.8);
  CHECK(changes_while_drawing(0.005) == 1);
  CHECK(resolution.factor() == 1);
}

}  // namespace motes::test

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// A square of `side` by `side` particles, with its corner at (x, y) of a wrapped world of 100.
void add_patch(Rows& rows, double x, double y, int side, double spacing) {
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column)
      rows.push_back({std::fmod(x + column * spacing, 100), y + row * spacing, 0, 0, 0});
  }
}

std::shared_ptr<const Frame> colored_frame(const Rows& rows, const std::string& color_by) {
  const Scene scene =
      scene_of("life", {"world_width=100", "world_height=100", "view.color_by=" + color_by});
  return Simulation(with_particles(scene, rows), {}).frame();
}

}  // namespace

TEST_CASE(
    "Density is the same all over a wrapped lattice, and four times that at half the spacing") {
  Rows lattice;
  add_patch(lattice, 1, 1, 20, 5);
  const auto even = colored_frame(lattice, "density");
  const auto [least, most] = std::ranges::minmax(even->particles[even->drawing.sprites.column]);
  CHECK_THAT(most - least, near(0, 1e-4));

  Rows patches;
  add_patch(patches, 10, 10, 9, 1);
  add_patch(patches, 50, 50, 9, 2);
  const auto frame = colored_frame(patches, "density");
  const auto logarithms = frame->particles[frame->drawing.sprites.column];
  // The floor under the distances, a twentieth of their median, takes a little off.
  CHECK_THAT(std::exp(logarithms[40] - logarithms[81 + 40]), near(3.7, 0.15));
}

TEST_CASE("A cluster has one color across a wrapped edge, and a stray has none") {
  Rows rows;
  add_patch(rows, 98.5, 10, 4, 1);
  add_patch(rows, 50, 50, 4, 1);
  rows.push_back({20, 80, 0, 0, 0});
  const auto frame = colored_frame(rows, "cluster");
  const auto colors = frame->particles[frame->drawing.sprites.column];
  const auto strays = frame->particles[frame->drawing.sprites.accent_column.value()];
  CHECK(std::ranges::count(colors, colors[0]) == 16);
  CHECK(std::ranges::count(colors, colors[16]) == 16);
  CHECK(std::ranges::count(strays, 1.0f) == 1);
  CHECK(strays[32] == 1);
}

TEST_CASE("Coloring by speed spans the usual speeds") {
  const auto frame = colored_frame({{10, 10, 4, 0, 0}, {50, 50, 0, 6, 0}}, "speed");
  CHECK_THAT(frame->drawing.sprites.range.min, near(5 - 1.7, 1e-5));
  CHECK_THAT(frame->drawing.sprites.range.max, near(5 + 1.7, 1e-5));
}

TEST_CASE("The flock and the swarm keep their own choices of color, and gain the rest") {
  using Words = std::vector<std::string>;
  CHECK(scene_of("flock").params.declaration("view.color_by").choices ==
        Words{"heading", "neighbors", "own", "species", "speed", "density", "depth", "cluster"});
  CHECK(scene_of("swarm").params["view.color_by"] == Value("course"));
  CHECK_THROWS_WITH(scene_of("lar", {"view.color_by=depth"}),
                    mentions("must be one of own, speed"));
}

TEST_CASE("The outline can be turned off, and a world that fills the picture has none") {
  const auto marks_with = [](const char* setting) {
    return Simulation(scene_of("life", {setting}), {}).frame()->drawing.below.size();
  };
  CHECK(marks_with("view.outline=true") == 4);
  CHECK(marks_with("view.outline=false") == 0);
  CHECK(marks_with("view.fill=true") == 0);
}

}  // namespace motes::test

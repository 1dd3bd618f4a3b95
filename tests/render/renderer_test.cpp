#include "render/renderer.hpp"

#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

int level(const Image& image, int x, int y, int channel = 0) { return image.pixel(x, y)[channel]; }

/// One red particle that glides along y = 50.5 at 4 units a step, in a world of one unit a pixel.
Simulation glider(std::vector<std::string> settings, double x, Backend backend = Backend::cpu) {
  settings.insert(settings.end(),
                  {"world_width=100", "world_height=100", "jitter=0", "friction_decay=1",
                   "max_speed=0", "view.size=5", "view.background=#000000", "view.span=100",
                   "view.center=[50,50]", R"(colors=["#FF4000"])"});
  gpu();
  return {with_particles(scene_of("life", settings), {{x, 50.5, 4, 0, 0}}), on(backend)};
}

Camera film(Renderer& renderer, Simulation& simulation, int steps) {
  const Camera camera = Camera::of(*simulation.frame(), {100, 100});
  for (int step = 0; step < steps; ++step) {
    simulation.step();
    renderer.set_frame(simulation.frame(), camera);
  }
  return camera;
}

}  // namespace

TEST_CASE("A particle is a smooth disc in its place, with y up, from either memory") {
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    Simulation simulation = glider({}, 26.5, backend);
    Renderer renderer;
    const Image image = renderer.capture(film(renderer, simulation, 1));
    CHECK(level(image, 30, 50) == 255);
    CHECK(level(image, 30, 50, 1) == 64);
    CHECK_THAT(level(image, 32, 50), near(128, 3));
    CHECK(level(image, 33, 50) == 0);
  }
}

TEST_CASE(
    "A transparent picture has the particle's own color at its soft edge, and y may point down") {
  Simulation simulation = glider({"view.flip_y=true"}, 26.5);
  Renderer renderer;
  const Image image = renderer.capture(film(renderer, simulation, 1), true);
  CHECK(level(image, 30, 49, 3) == 255);
  CHECK(level(image, 40, 49, 3) == 0);
  CHECK_THAT(level(image, 32, 49, 3), near(128, 3));
  CHECK(level(image, 32, 49) >= 253);
}

TEST_CASE("A picture of 16,384 pixels has no seams between its tiles") {
  Simulation simulation = glider({"view.glow=1", "view.trail=0.9"}, 46);
  Renderer renderer;
  Camera camera = Camera::of(*simulation.frame(), {16'384, 300});
  simulation.step();
  renderer.set_frame(simulation.frame(), camera);
  const Image image = renderer.capture(camera);
  // The disc lies on the border of two tiles, and only its trail, to the left, is not symmetric.
  CHECK(level(image, 8191, 151) == 255);
  CHECK(level(image, 8192, 151) == 255);
  CHECK_THAT(level(image, 8191, 156), near(level(image, 8192, 156), 2));
  CHECK(level(image, 8183, 151) > level(image, 8200, 151) + 40);
  CHECK(level(image, 4096, 151) == 0);
  CHECK(level(image, 16'383, 151) == 0);
}

TEST_CASE("A trail fades by the step, keeps its hue, and leaves no streak across a wrap") {
  Simulation simulation = glider({"view.trail=0.8", "view.exposure=4"}, 70);
  Renderer renderer;
  Camera camera = film(renderer, simulation, 10);
  const Image image = renderer.capture(camera);
  // The pixel at x = 84 was crossed six steps ago, with light 0.5.
  const double expected = 255 * (1 - std::exp(-4 * 0.5 * std::pow(0.8, 6)));
  CHECK_THAT(level(image, 84, 50), near(expected, 2));
  CHECK_THAT(level(image, 84, 50, 1), near(expected / 4, 2));
  CHECK(level(image, 40, 50) == 0);

  renderer.set_frame(simulation.frame(), camera);
  CHECK(renderer.capture(camera).rgba == image.rgba);
  camera.pan({-20, 10});
  CHECK_THAT(level(renderer.capture(camera), 64, 60), near(expected, 2));
  simulation.apply(Restart{1});
  renderer.set_frame(simulation.frame(), camera);
  CHECK(level(renderer.capture(camera), 64, 60) == 0);
}

TEST_CASE("Tiles repeat a wrapped world, and glow spreads light") {
  Simulation tiled = glider({"view.tile=true"}, 6.5);
  Renderer renderer;
  Camera camera = film(renderer, tiled, 1);
  camera.size = {300, 100};
  const Image image = renderer.capture(camera);
  for (const int x : {10, 110, 210}) CHECK(level(image, x, 50) == 255);

  Simulation glowing = glider({"view.glow=5"}, 46.5);
  CHECK(level(renderer.capture(film(renderer, glowing, 1)), 55, 50) > 10);
}

TEST_CASE("Zooming keeps the point under the pointer, and a ray passes through what it points at") {
  Camera camera{
      .size = {800, 600}, .center = {5, 6, 7}, .span = 300, .is_3d = true, .yaw = 40, .pitch = 25};
  const Vec3 under = camera.point_at({120, -80});
  camera.zoom(2.5f, {120, -80});
  CHECK(length(camera.point_at({120, -80}) - under) < 1e-3f);
  const Pixel seen = camera.pixel_of(under + camera.ray_at({120, -80}) * 50);
  CHECK(std::hypot(seen.x - 120, seen.y + 80) < 0.01f);
}

TEST_CASE("Every preset that is not huge draws something") {
  gpu();
  Renderer renderer;
  for (const auto& [key, scene] : built_in_presets()) {
    if (scene.params.has("count") && scene.params["count"].number() > 50'000) continue;
    Simulation simulation(scene, {});
    advance(simulation, key == "flock/word" ? 200 : 5);
    const Camera camera = Camera::of(*simulation.frame(), {640, 360});
    for (int step = 0; step < 6; ++step) {
      simulation.step();
      renderer.set_frame(simulation.frame(), camera);
    }
    INFO(key);
    CHECK(lit_share(renderer.capture(camera)) > 0.0001);
  }
}

}  // namespace motes::test

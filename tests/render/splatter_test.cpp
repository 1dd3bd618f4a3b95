// Splatted pictures are compared with those drawn as triangles, which renderer_test.cpp checks.

#include "io/preset.hpp"
#include "render/renderer.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

constexpr DrawingBudget with_triangles{.pixels = SIZE_MAX, .min_count_to_splat = SIZE_MAX};
constexpr DrawingBudget with_splats{.min_count_to_splat = 0};

using Frames = std::vector<std::shared_ptr<const Frame>>;

Frames first_frames(const Scene& scene, int steps, Backend backend = Backend::cpu) {
  gpu();
  Simulation simulation(scene, on(backend));
  Frames frames;
  for (int step = 0; step < steps; ++step) {
    simulation.step();
    frames.push_back(simulation.frame());
  }
  return frames;
}

Image picture_of(const Frames& frames, const DrawingBudget& budget, Size size = {200, 120}) {
  Renderer renderer(budget);
  const Camera camera = Camera::of(*frames.front(), size);
  for (const auto& frame : frames) renderer.set_frame(frame, camera);
  return renderer.capture(camera);
}

/// In levels from 0 to 255, over red, green and blue.
struct Difference {
  double mean = 0;
  int largest = 0;
};

Difference splats_against_triangles(const Frames& frames, Size size = {200, 120}) {
  const Image splats = picture_of(frames, with_splats, size);
  const Image triangles = picture_of(frames, with_triangles, size);
  REQUIRE(lit_share(triangles) > 0.001);
  Difference difference;
  for (std::size_t i = 0; i < splats.rgba.size(); ++i) {
    const int levels = i % 4 == 3 ? 0 : std::abs(splats.rgba[i] - triangles.rgba[i]);
    difference.mean += levels / (3.0 * static_cast<double>(size.area()));
    difference.largest = std::max(difference.largest, levels);
  }
  UNSCOPED_INFO("mean " << difference.mean << ", largest " << difference.largest);
  return difference;
}

/// Particles that glide through a cube, seen at an angle.
Scene cube(const std::string& more) {
  return parse_document("cube.rule",
                        "set count = 3000\nset dimensions = 3\nset view.yaw = 30\n"
                        "start vel = random_direction()\n" +
                            more)
      .scene;
}

/// A splat's color and opacity have seven bits, which is off by up to one level each, and triangles
/// round to eight bits once for each layer.
constexpr int rounding_levels = 5;

const char* const one_color = R"(view.palette=["#FF4000"])";

}  // namespace

TEST_CASE("Splats of one color match triangles but for rounding, from either memory") {
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    const Scene flat = scene_of("life", {"count=3000", one_color, "view.tile=true"});
    CHECK(splats_against_triangles(first_frames(flat, 1, backend)).largest <= rounding_levels);
    const Scene deep = cube("color = 0.7\nsize = mod(id, 3)");
    CHECK(splats_against_triangles(first_frames(deep, 1, backend)).mean < 0.3);
  }
}

TEST_CASE("Splatted trails match those of triangles but for rounding, from either memory") {
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    for (const Scene& scene :
         {scene_of("silk", {"count=3000"}),
          cube("color = mod(id, 7) / 7\nset view.shape = thread\nset view.trail = 0.9")}) {
      CHECK(splats_against_triangles(first_frames(scene, 12, backend)).largest <= 2);
    }
  }
}

TEST_CASE("Of two splats in one place, the later row lies on top") {
  const Scene pair = with_particles(
      scene_of("life", {"world_width=100", "world_height=100", "view.size=8", "view.span=120"}),
      {{50, 50, 0, 0, 0}, {53, 51, 0, 0, 1}});
  CHECK(splats_against_triangles(first_frames(pair, 1)).largest <= rounding_levels);
}

TEST_CASE("Crowded splats of many colors differ from triangles by a few levels in the mean") {
  // About as many particles per pixel as a million have at 1920x1080.
  const Scene life = scene_of("life", {"count=12000", "view.tile=false"});
  CHECK(splats_against_triangles(first_frames(life, 5)).mean < 5);
  CHECK(splats_against_triangles(first_frames(scene_of("flock/predators"), 5)).mean < 1);
}

TEST_CASE("Figures that are too large to splat are drawn as triangles") {
  const Frames zoomed = first_frames(scene_of("life", {"count=3000", "view.size=60"}), 1);
  CHECK(splats_against_triangles(zoomed).largest == 0);
  const Frames mixed = first_frames(cube("color = 0.7\nsize = if(id == 1000, 40, 1)"), 1);
  CHECK(splats_against_triangles(mixed).mean < 0.3);
}

TEST_CASE("A splatted picture is the same each time, however the work is divided") {
  const Frames frames = first_frames(scene_of("life", {"count=12000", "view.trail=0.8"}), 3);
  const Image whole = picture_of(frames, with_splats);
  CHECK(std::ranges::equal(picture_of(frames, with_splats).rgba, whole.rgba));
  const DrawingBudget small{.pixels = 400'000, .min_count_to_splat = 0, .splat_bytes = 150'000};
  CHECK(std::ranges::equal(picture_of(frames, small).rgba, whole.rgba));
}

TEST_CASE("Splats reach into every tile of a very large picture") {
  const Scene tiled =
      scene_of("life", {"count=300", one_color, "view.tile=true", "world_width=3000",
                        "world_height=100", "view.span=100", "view.size=2"});
  CHECK(splats_against_triangles(first_frames(tiled, 1), {4400, 40}).largest <= rounding_levels);
}

TEST_CASE("A pixel's sums carry on beyond 32 bits") {
  // Each particle lights all of one pixel, so that 140,000 of them add up to more than 2^32.
  const Scene heap = parse_document("heap.rule", R"(
set count = 140000
start pos = vec(0, 0.5)
vel = vec(1, 0)
set view.shape = thread
set view.radius = 1
set view.palette = ["#FF4000", "#FF4000"]
set view.background = "#000000"
set view.trail = 0.5
set view.exposure = 0.00001
set view.span = 16
set view.center = [0, 0]
)")
                         .scene;
  const Image image = picture_of(first_frames(heap, 1), with_splats, {16, 16});
  const double expected = 255 * (1 - std::exp(-140'000 * 0.5 * 0.00001));
  CHECK_THAT(int{image.pixel(8, 8)[0]}, near(expected, 1));
  CHECK_THAT(int{image.pixel(8, 8)[1]}, near(expected / 4, 1));
}

}  // namespace motes::test

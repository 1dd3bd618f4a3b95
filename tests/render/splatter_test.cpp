#include "render/compared_pictures.hpp"

namespace motes::test {
namespace {

/// A splat's color and opacity have seven bits, which is off by up to one level each, and triangles
/// round to eight bits once for each layer.
constexpr int rounding_levels = 5;

const char* const one_color = R"(view.palette=["#FF4000"])";

}  // namespace

TEST_CASE("Splats of one color match triangles but for rounding, from either memory") {
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    const Scene flat = scene_of("life", {"count=3000", one_color, "view.tile=true"});
    CHECK(against_triangles(with_splats, first_frames(flat, 1, backend)).largest <=
          rounding_levels);
    const Scene deep = cube("color = 0.7\nsize = mod(id, 3)");
    CHECK(against_triangles(with_splats, first_frames(deep, 1, backend)).mean < 0.3);
  }
}

TEST_CASE("Splatted trails match those of triangles but for rounding, from either memory") {
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    for (const Scene& scene :
         {scene_of("silk", {"count=3000"}),
          cube("color = mod(id, 7) / 7\nset view.shape = thread\nset view.trail = 0.9")}) {
      CHECK(against_triangles(with_splats, first_frames(scene, 12, backend)).largest <= 2);
    }
  }
}

TEST_CASE("Of two splats in one place, the later row lies on top") {
  const Scene pair = with_particles(
      scene_of("life", {"world_width=100", "world_height=100", "view.size=8", "view.span=120"}),
      {{50, 50, 0, 0, 0}, {53, 51, 0, 0, 1}});
  CHECK(against_triangles(with_splats, first_frames(pair, 1)).largest <= rounding_levels);
}

TEST_CASE("Crowded splats of many colors differ from triangles by a few levels in the mean") {
  // About as many particles per pixel as a million have at 1920x1080.
  const Scene life = scene_of("life", {"count=12000", "view.tile=false"});
  CHECK(against_triangles(with_splats, first_frames(life, 5)).mean < 5);
  CHECK(against_triangles(with_splats, first_frames(scene_of("flock/predators"), 5)).mean < 1);
}

TEST_CASE("Figures that are too large to splat are drawn as triangles") {
  const Frames zoomed = first_frames(scene_of("life", {"count=3000", "view.size=60"}), 1);
  CHECK(against_triangles(with_splats, zoomed).largest == 0);
  const Frames mixed = first_frames(cube("color = 0.7\nsize = if(id == 1000, 40, 1)"), 1);
  CHECK(against_triangles(with_splats, mixed).mean < 0.3);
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
  CHECK(against_triangles(with_splats, first_frames(tiled, 1), {4400, 40}).largest <=
        rounding_levels);
}

TEST_CASE("A pixel's sums carry on beyond 32 bits") {
  // Each particle lights all of one pixel, so that 140,000 of them add up to more than 2^32.
  const Scene heap = parse_document("heap.rule", R"(
set count = 140000
start pos = vec(0, 0.5)
vel = vec(1, 0)
set view.shape = thread
set view.radius = 1
set view.palette = ["#FF4000"]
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

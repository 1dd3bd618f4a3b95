#include "render/compared_pictures.hpp"

namespace motes::test {

TEST_CASE("Trails that the CPU paints match those of triangles, from either memory") {
  const char* const threads =
      "color = mod(id, 7) / 7\nset view.shape = thread\nset view.trail = 0.9\n";
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    for (const Scene& scene :
         {scene_of("silk", {"count=1000"}), cube(threads),
          cube(threads +
               std::string("size = mod(id, 20)\nset substeps = 16\nset view.exposure = 0.02")),
          scene_of("life", {"count=1000", "view.tile=true", "view.trail=0.9"})}) {
      // Two segments within a sixteenth of a pixel are painted as one, which moves a little light.
      const Difference difference =
          against_triangles(with_trails_on_cpu, first_frames(scene, 6, backend));
      CHECK(difference.mean < 0.05);
      CHECK(difference.largest < 255 / 16);
    }
  }
}

TEST_CASE("A pile of segments of different lengths gives the light of them all") {
  // They are 0.01 to 0.04 pixels long and one wide, and there are more than are listed at a time.
  const Scene pile = parse_document("pile.rule", R"(
set count = 40000
start pos = vec(0.5, 0.5)
vel = vec((1 + mod(id, 4)) / 100, 0)
set view.shape = thread
set view.radius = 1
set view.palette = ["#FF4000"]
set view.background = "#000000"
set view.trail = 0.5
set view.exposure = 0.002
set view.span = 16
set view.center = [0, 0]
)")
                         .scene;
  const Image image = picture_of(first_frames(pile, 1), with_trails_on_cpu, {16, 16});
  const double expected = 255 * (1 - std::exp(-40'000 * 0.025 * 0.5 * 0.002));
  CHECK_THAT(int{image.pixel(8, 8)[0]}, near(expected, 1));
  CHECK_THAT(int{image.pixel(8, 8)[1]}, near(expected / 4, 1));
  CHECK(int{image.pixel(9, 8)[0]} == 0);
}

TEST_CASE("Trails go on when the camera moves, and when the CPU and the driver take turns") {
  const Frames frames = first_frames(scene_of("silk", {"count=300", "view.exposure=20"}), 9);
  const auto film = [&](const DrawingBudget& budget) {
    Renderer renderer(budget);
    Camera camera;
    for (const auto& frame : frames) {
      // The larger picture has too few particles per pixel for the CPU.
      camera = Camera::of(*frame, frame->step / 3 == 1 ? Size{400, 240} : Size{200, 120});
      if (frame->step >= 8) camera.pan({7, 3});
      renderer.set_frame(frame, camera);
    }
    return renderer.capture(camera);
  };
  CHECK(difference_of(film(with_trails_on_cpu), film(with_triangles)).largest <= 2);
}

}  // namespace motes::test

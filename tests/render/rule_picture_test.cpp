#include "io/preset.hpp"
#include "render/camera.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {

TEST_CASE("Fitting a rule's world in 3-D shows all of its outline, and little more") {
  for (const char* yaw : {"view.yaw=0", "view.yaw=30", "view.yaw=-135"}) {
    for (const Size size : {Size{1280, 720}, Size{400, 900}}) {
      const Scene scene =
          parse_document("box.rule", "set dimensions = 3\nset world_depth = 25").scene;
      Simulation simulation(scene, {});
      simulation.apply(SetParams{{parse_setting(yaw, scene.params), {"view.pitch", 20}}});
      const std::shared_ptr<const Frame> frame = simulation.frame();
      const Camera camera = Camera::of(*frame, size);
      float farthest = 0;  // From the middle, where 1 is the picture's edge.
      for (const Mark& edge : frame->drawing.below) {
        for (const Pixel end : {camera.pixel_of(edge.from), camera.pixel_of(edge.to)}) {
          farthest = std::max({farthest, 2 * std::abs(end.x) / static_cast<float>(size.width),
                               2 * std::abs(end.y) / static_cast<float>(size.height)});
        }
      }
      CHECK_THAT(farthest, between(0.9, 1));
    }
  }
}

TEST_CASE("A rule's dots have the radius that it sets, or one that suits its count") {
  const auto radius_of = [](const char* text) {
    return Simulation(parse_document("dots.rule", text).scene, {}).frame()->drawing.sprites.radius;
  };
  CHECK_THAT(radius_of("set count = 400"), near(0.4, 1e-6));
  CHECK_THAT(radius_of("set view.radius = 0.75\nset view.size = 2"), near(1.5, 1e-6));
}

}  // namespace motes::test

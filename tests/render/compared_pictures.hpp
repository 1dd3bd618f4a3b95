#pragma once

#include "io/preset.hpp"
#include "render/renderer.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

/// The other ways of drawing are compared with triangles, which renderer_test.cpp checks.
namespace motes::test {

inline constexpr DrawingBudget with_triangles{.pixels = SIZE_MAX, .min_count_to_splat = SIZE_MAX};
inline constexpr DrawingBudget with_splats{.min_count_to_splat = 0};
inline constexpr DrawingBudget with_trails_on_cpu{.trails_on_cpu = true};

using Frames = std::vector<std::shared_ptr<const Frame>>;

inline Frames first_frames(const Scene& scene, int steps, Backend backend = Backend::cpu) {
  gpu();
  Simulation simulation(scene, on(backend));
  Frames frames;
  for (int step = 0; step < steps; ++step) {
    simulation.step();
    frames.push_back(simulation.frame());
  }
  return frames;
}

inline Image picture_of(const Frames& frames, const DrawingBudget& budget, Size size = {200, 120}) {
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

inline Difference difference_of(const Image& other, const Image& triangles) {
  REQUIRE(lit_share(triangles) > 0.001);
  Difference difference;
  for (std::size_t i = 0; i < other.rgba.size(); ++i) {
    const int levels = i % 4 == 3 ? 0 : std::abs(other.rgba[i] - triangles.rgba[i]);
    difference.mean += levels / (3.0 * static_cast<double>(other.size.area()));
    difference.largest = std::max(difference.largest, levels);
  }
  UNSCOPED_INFO("mean " << difference.mean << ", largest " << difference.largest);
  return difference;
}

inline Difference against_triangles(const DrawingBudget& budget, const Frames& frames,
                                    Size size = {200, 120}) {
  return difference_of(picture_of(frames, budget, size), picture_of(frames, with_triangles, size));
}

/// Particles that glide through a cube, seen at an angle.
inline Scene cube(const std::string& more) {
  return parse_document("cube.rule",
                        "set count = 3000\nset dimensions = 3\nset view.yaw = 30\n"
                        "start vel = random_direction()\n" +
                            more)
      .scene;
}

}  // namespace motes::test

// What drawing asks of OpenGL, by counting.

#include <map>

#include "render/compared_pictures.hpp"
#include "support/gl_spy.hpp"

namespace motes::test {
namespace {

constexpr Size window_size{160, 100};
constexpr std::size_t float_bytes = 4;

/// Of the last of the frames, each drawn as the window draws it. All are made beforehand, so that
/// none of the stepping is counted.
GlSpy::Traffic steady_traffic(const Frames& frames, const DrawingBudget& budget,
                              bool records = false) {
  GlSpy spy;
  Renderer renderer(budget);
  const Camera camera = Camera::of(*frames.front(), window_size);
  for (const auto& frame : frames) {
    spy.take();
    spy.shaders.clear();
    renderer.set_frame(frame, camera);
    renderer.draw(camera, {0, 0, {120, 80}});
    if (records) renderer.capture(camera);
  }
  CHECK(spy.shaders.empty());
  return spy.take();
}

Frames glowing_life(Backend backend) {
  return first_frames(scene_of("life", {"count=2560", "view.tile=true", "view.span=50",
                                        "view.center=[72,72]", "view.trail=0.9", "view.glow=1"}),
                      4, backend);
}

/// Every particle is in the middle of the picture, and so large that it covers all of it.
Scene pile_of_giants(const std::string& more = "") {
  return parse_document(
             "giants.rule",
             "set count = 600\nset boundary = open\nstart pos = vec(0, 0)\nset view.radius = 1\n"
             "set view.span = 0.1\nset view.center = [0, 0]\n" +
                 more)
      .scene;
}

GlSpy::Traffic traffic_of_picture(const Frames& frames, const DrawingBudget& budget) {
  GlSpy spy;
  picture_of(frames, budget, window_size);
  return spy.take();
}

}  // namespace

TEST_CASE("A steady frame allocates nothing, and uploads each drawn column once") {
  // Two for the position, two for the velocity, and the species.
  const std::size_t column_bytes = 5 * float_bytes * 2560;
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    const Frames frames = glowing_life(backend);
    const std::size_t uploaded = backend == Backend::cpu ? column_bytes : 0;

    const GlSpy::Traffic triangles = steady_traffic(frames, with_triangles);
    CHECK(triangles.allocations == 0);
    CHECK(triangles.bytes_written == uploaded);
    CHECK(triangles.bytes_read == 0);
    // One draw for the trails and one for the sprites, with all particles in a single instance.
    CHECK(std::ranges::count(triangles.draws, 3 * 2560U, &GlSpy::Draw::vertices) == 2);

    const GlSpy::Traffic splats = steady_traffic(frames, with_splats);
    CHECK(splats.allocations == 0);
    CHECK(splats.bytes_written == uploaded);
    CHECK(splats.dispatches.size() == 2);
    // Each dispatch reports one word for 256 particles.
    CHECK(splats.bytes_read == 2 * float_bytes * 10);
    CHECK(splats.reads_without_staging == 0);

    // The segments come back, and the trails go out, with twelve and four floats each.
    const GlSpy::Traffic painted = steady_traffic(frames, with_trails_on_cpu);
    CHECK(painted.allocations == 0);
    CHECK(painted.bytes_read == 12 * float_bytes * 2560);
    CHECK(painted.bytes_written == uploaded + 4 * float_bytes * window_size.area());
  }
}

TEST_CASE("Recording a steady frame allocates nothing, and reads back only its picture") {
  const GlSpy::Traffic traffic = steady_traffic(glowing_life(Backend::cpu), with_triangles, true);
  CHECK(traffic.allocations == 0);
  CHECK(traffic.bytes_read == 4 * window_size.area());
}

TEST_CASE("Marks and a backdrop are uploaded once a frame, into storage that is kept") {
  const Frames frames = first_frames(
      scene_of("silk", {"count=100", "view.vorticity=true", "view.streamlines=true"}), 4);
  const Drawing& drawing = frames.back()->drawing;
  REQUIRE(drawing.above.size() > 100);
  const GlSpy::Traffic traffic = steady_traffic(frames, with_triangles);
  CHECK(traffic.allocations == 0);
  // Position, velocity, vorticity and opacity are six columns.
  CHECK(traffic.bytes_written == 6 * float_bytes * 100 + sizeof(Mark) * drawing.above.size() +
                                     sizeof(Color) * drawing.backdrop.colors.size());
}

TEST_CASE("However large the dots, no submission covers more pixels than its budget") {
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    const Frames frames = first_frames(pile_of_giants(), 1, backend);
    // The smaller budget needs so many submissions that the renderer first looks what is in view.
    for (const std::size_t pixels : {2'000'000U, 100'000U}) {
      for (const std::size_t min_count_to_splat : {0U, 1000U}) {
        std::map<std::size_t, std::size_t> by_submission;
        std::size_t total = 0;
        for (const GlSpy::Draw& draw :
             traffic_of_picture(frames, {pixels, min_count_to_splat}).draws) {
          by_submission[draw.submission] += draw.fragments;
          total += draw.fragments;
        }
        CHECK(total >= 600 * window_size.area());
        for (const auto& [submission, fragments] : by_submission) CHECK(fragments <= pixels);
      }
    }
  }
}

TEST_CASE("The trails of many steps share one budget") {
  const Frames frames = first_frames(scene_of("lar", {"count=20", "view.trail=0.995"}), 60);
  // Setting up the 20 triangles of one step already takes a tenth of this.
  constexpr std::size_t pixels = std::size_t{10} * 20 * cost_of_triangle;
  std::map<std::size_t, std::size_t> vertices_by_submission;
  for (const GlSpy::Draw& draw : traffic_of_picture(frames, {.pixels = pixels}).draws)
    if (draw.vertices > 3) vertices_by_submission[draw.submission] += draw.vertices;
  CHECK(vertices_by_submission.size() >= 6);
}

TEST_CASE("Large marks are cut into submissions, which changes no pixel") {
  const auto frame = Simulation(scene_of("lar", {"count=20"}), {}).frame();
  for (const Mark::Shape shape : {Mark::Shape::line, Mark::Shape::disc, Mark::Shape::box}) {
    for (std::uint8_t shade = 0; shade < 200; shade += 20)
      frame->drawing.above.push_back(
          {shape, {-2000, -2000}, {2000, 2000}, 9000, 1, {shade, 9, 9, 99}});
  }
  const std::size_t pixels = 4 * window_size.area();
  std::map<std::size_t, std::size_t> by_submission;
  for (const GlSpy::Draw& draw : traffic_of_picture({frame}, {.pixels = pixels}).draws)
    by_submission[draw.submission] += draw.fragments;
  CHECK(by_submission.size() >= 30 / 4);
  for (const auto& [submission, fragments] : by_submission) CHECK(fragments <= pixels);
  CHECK(against_triangles({.pixels = pixels}, {frame}, window_size).largest == 0);
}

TEST_CASE("More particles than a buffer texture holds are not drawn, and the renderer says so") {
  const Frames frames = first_frames(scene_of("lar", {"count=101", "view.trail=0.9"}), 1);
  GlSpy spy;
  spy.max_texture_buffer_size = 101;
  CHECK(lit_share(picture_of(frames, {})) > 0);

  spy.max_texture_buffer_size = 100;
  spy.take();
  Renderer renderer;
  const Camera camera = Camera::of(*frames[0], window_size);
  renderer.set_frame(frames[0], camera);
  renderer.draw(camera, {0, 0, window_size});
  CHECK(std::ranges::count(spy.take().draws, 3 * 101U, &GlSpy::Draw::vertices) == 0);
  CHECK_THAT(renderer.problem().value(), mentions("at most 100 particles"));
}

TEST_CASE("Large dots that are out of view cost no submissions of their own") {
  const Frames frames = first_frames(pile_of_giants("pos = vec(if(id < 10, 0, 20), 0)"), 1);
  const GlSpy::Traffic traffic = traffic_of_picture(frames, {.pixels = 20 * window_size.area()});
  // Only the group of 256 that has the ten visible ones is drawn.
  REQUIRE(traffic.draws.size() == 1);
  CHECK(traffic.draws[0].vertices == 3 * std::size_t{256});
  CHECK(traffic.draws[0].fragments == 10 * window_size.area());
  CHECK(traffic.submissions == 0);
}

TEST_CASE("Splatting is cut into submissions by the most pixels that its threads may visit") {
  const Frames frames = first_frames(scene_of("life", {"count=25600", "view.tile=false"}), 1);
  constexpr std::size_t pixels = 1'000'000;
  std::map<std::size_t, std::size_t> groups_by_submission;
  std::size_t total = 0;
  for (const GlSpy::Dispatch& dispatch : traffic_of_picture(frames, {pixels, 0}).dispatches) {
    groups_by_submission[dispatch.submission] += dispatch.groups;
    total += dispatch.groups;
  }
  CHECK(total == 100);
  for (const auto& [submission, groups] : groups_by_submission) CHECK(groups * 256 * 128 <= pixels);
}

}  // namespace motes::test

#include "core/style.hpp"

#include "core/view_params.hpp"
#include "render/compared_pictures.hpp"

namespace motes::test {
namespace {

/// Particles at rest in a world of one unit a pixel, with (0, 0) between the four middle pixels.
/// A row has the position, the velocity, and the species.
Image still_life(const Rows& rows, const std::vector<std::string>& settings, int dimensions = 2) {
  gpu();
  Scene scene = parse_document("still.rule",
                               "set species = 2\nset boundary = open\n"
                               "set dimensions = " +
                                   std::to_string(dimensions))
                    .scene;
  scene.params.set(std::vector<Change>{{"view.span", 100},
                                       {"view.radius", 6},
                                       {"view.background", "#000000"},
                                       {"view.palette", Value::List{"#C84000", "#0040C8"}}});
  for (const std::string& setting : settings) {
    const Change change = parse_setting("view." + setting, scene.params);
    scene.params.set(change.key, change.value);
  }
  Simulation simulation(with_particles(scene, rows), {});
  return picture_of({simulation.frame()}, with_triangles, {100, 100});
}

Color color_at(const Image& image, int x, int y) {
  const std::uint8_t* pixel = image.pixel(image.size.width / 2 + x, image.size.height / 2 + y);
  return {pixel[0], pixel[1], pixel[2]};
}

const Rows one_dot{{0.5, 0.5, 0, 0, 0}};

Image shrunk(const Image& large, int factor) {
  Image small({large.size.width / factor, large.size.height / factor});
  std::vector<int> sums(small.rgba.size());
  for (int y = 0; y < large.size.height; ++y) {
    for (int x = 0; x < large.size.width; ++x) {
      for (std::size_t c = 0; c < 3; ++c)
        sums[small.offset(x / factor, y / factor) + c] += large.pixel(x, y)[c];
    }
  }
  for (std::size_t i = 0; i < sums.size(); ++i)
    small.rgba[i] = static_cast<std::uint8_t>((sums[i] + factor * factor / 2) / (factor * factor));
  return small;
}

}  // namespace

TEST_CASE("Soft dots add their light, which tone mapping compresses beyond the knee") {
  // One has its color times sqrt(14.4 / 14.6) in the middle, which is 0.779 for red.
  const auto compressed = [](double light) {
    return 255 * (0.7 + 0.3 * (light - 0.7) / (light - 0.4));
  };
  const Image one = still_life(one_dot, {"style=soft"});
  CHECK_THAT(color_at(one, 0, 0).r, near(compressed(0.779), 1.5));
  CHECK_THAT(color_at(one, 0, 0).g, near(63.6, 1.5));
  const Rows four(4, one_dot[0]);
  const Color vivid = color_at(still_life(four, {"style=soft", "tone=vivid"}), 0, 0);
  CHECK_THAT(vivid.r, near(compressed(4 * 0.779), 1.5));
  CHECK_THAT(vivid.g, near(vivid.r * 64.0 / 200, 1.5));
  CHECK(vivid.b <= 1);
  CHECK(color_at(still_life(four, {"style=soft", "tone=film"}), 0, 0).b > 50);
  CHECK_THAT(color_at(still_life(one_dot, {"brightness=0.5"}), 0, 0).r, near(100, 1.5));
}

TEST_CASE("Ink on paper is the exact negative of light on black") {
  const Rows rows{{0.5, 0.5, 2, 1, 0}, {-4, 3, -1, 2, 0}};
  for (const char* style : {"style=soft", "style=streak"}) {
    const Image light = still_life(rows, {style, "glow=1", R"(palette=["#C84000"])"});
    Image ink = still_life(rows, {style, "glow=1", R"(palette=["#37BFFF"])", "background=#FFFFFF"});
    for (std::uint8_t& level : ink.rgba) level = 255 - level;
    CHECK(difference_of(ink, light).largest <= 1);
  }
}

TEST_CASE("A sphere is lit from the upper left, and a streak lies behind its particle") {
  const Image sphere = still_life(one_dot, {"style=sphere"});
  CHECK(color_at(sphere, -2, 2).r > color_at(sphere, 3, -3).r + 80);
  CHECK(color_at(sphere, -1, 2).b > 80);  // The highlight is white.
  CHECK(color_at(sphere, 7, 0) == Color{});

  const Image streak = still_life({{0.5, 0.5, 3, 0, 0}}, {"style=streak", "streak=10"});
  CHECK(color_at(streak, -5, 0).r > color_at(streak, -25, 0).r + 80);
  CHECK(color_at(streak, -25, 0).r > 20);
  CHECK(color_at(streak, -36, 0) == Color{});
  CHECK(color_at(streak, 6, 0) == Color{});
}

TEST_CASE("Drops of a liquid melt across a gap that neither covers alone") {
  // At 10 from a drop of reach 21, its density is 0.46: under the threshold of 0.64, but not twice.
  const Image lone = still_life({{-9.5, 0.5, 0, 0, 0}}, {"style=liquid"});
  CHECK(color_at(lone, 0, 0) == Color{});
  CHECK(color_at(lone, -4, 0).r > 40);
  const Color neck =
      color_at(still_life({{-9.5, 0.5, 0, 0, 0}, {10.5, 0.5, 0, 0, 1}}, {"style=liquid"}), 0, 0);
  CHECK(neck.r > 40);
  CHECK_THAT(neck.r, near(neck.b, 2));
}

TEST_CASE("Glow leaves the empty background its exact color, and stains a pale one") {
  for (const char* tone : {"tone=auto", "tone=film"}) {
    for (const char* background : {"#23304A", "#F4EFE4"}) {
      INFO(tone << " " << background);
      const Color empty = color_of(background);
      const Image image = still_life({{-40, -40, 0, 0, 0}},
                                     {tone, "glow=2", std::string("background=") + background});
      CHECK(color_at(image, 45, 45) == empty);
      const Color halo = color_at(image, -32, -40);
      CHECK((is_pale(empty) ? empty.b - halo.b : halo.r - empty.r) > 8);
    }
  }
}

TEST_CASE("A faint halo is dithered, so that it has no flat bands") {
  const Image image =
      still_life(one_dot, {"style=soft", "radius=400", "brightness=0.05", "tone=film"});
  // The light falls by less than a level over these rows, so without dither it would never rise.
  int rises = 0;
  for (int x = 0; x < 45; ++x)
    rises += color_at(image, x + 1, 0).r > color_at(image, x, 0).r ? 1 : 0;
  CHECK(rises >= 3);
}

TEST_CASE("In depth, near spheres hide far ones, and fog, blur and the slice act on the far one") {
  const Rows pair{{0, 0, 20, 0, 0, 0, 0}, {0, 0, -30, 0, 0, 0, 1}};
  const auto middle = [&](std::vector<std::string> settings) {
    settings.emplace_back("style=disc");
    return color_at(still_life(pair, settings, 3), 0, 0);
  };
  CHECK(middle({}) == Color{200, 64, 0});
  CHECK(middle({"yaw=180"}) == Color{0, 64, 200});
  CHECK(middle({"slice=0.5"}) == Color{0, 64, 200});
  CHECK(middle({"slice=0.5", "slice_thickness=0.2"}) == Color{});
  // The far one is 0.3 of the depth behind the cut.
  CHECK_THAT(middle({"slice=0.5", "fog=0.5"}).b, near(200 * std::exp(-4 * 0.5 * 0.3), 1.5));
  CHECK(middle({"slice=0.5", "color_by=depth"}).r > 150);

  const auto edge = [&](const char* focus) {
    return color_at(still_life({pair[1]}, {"style=disc", "blur=1", focus}, 3), 5, 0).b;
  };
  CHECK(edge("focus=0.8") < 10);
  CHECK(edge("focus=0") > 30);
}

TEST_CASE("An orbit is a yaw that grows with the step, from either memory") {
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    const std::string look = "set view.style = sphere\nset view.span = 60\n";
    const Image orbited = picture_of(
        {first_frames(cube(look + "set view.orbit = 600"), 3, backend).back()}, with_triangles);
    Scene turned = cube(look);
    turned.params.set("view.yaw", 60);
    CHECK(difference_of(orbited, picture_of(first_frames(turned, 3), with_triangles)).mean < 0.1);
  }
}

TEST_CASE("Splats draw the new styles as triangles do") {
  for (const char* style : {"view.style=soft", "view.style=streak", "view.style=sphere"}) {
    for (const char* background : {"view.background=#07080C", "view.background=#F4EFE4"}) {
      INFO(style << " " << background);
      const Scene scene = scene_of("life", {"count=600", style, background});
      CHECK(against_triangles(with_splats, first_frames(scene, 2)).mean < 0.1);
    }
  }
}

TEST_CASE("A picture 2160 high, scaled down, is the one 720 high in every style") {
  for (const char* style : style_names) {
    INFO(style);
    const Frames frames =
        first_frames(scene_of("life", {"count=1500", "view.glow=1", "view.trail=0.8",
                                       std::string("view.style=") + style}),
                     4);
    const auto middle_of_picture = [&](int factor) {
      Camera camera = Camera::of(*frames.front(), {240, 180});
      camera.frame_size = {720, 720};
      camera = camera.magnified(factor);
      Renderer renderer(with_triangles);
      for (const auto& frame : frames) renderer.set_frame(frame, camera);
      return renderer.capture(camera);
    };
    CHECK(difference_of(shrunk(middle_of_picture(3), 3), middle_of_picture(1)).mean < 1.5);
  }
}

TEST_CASE("A frame decides the default size, and another size shows more around it") {
  const Scratch folder;
  const auto picture = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"run", "lar/vortex", "--steps", "1", "--png", folder / "a.png", "--set",
                      "view.frame=9:16", "--set", "view.span=60"});
    REQUIRE(run_motes(arguments).status == 0);
    return read_png(folder / "a.png");
  };
  CHECK(picture({}).size == Size{720, 1280});
  const Image upright = picture({"--size", "90x160"});
  const Image wide = picture({"--size", "290x160"});
  Image middle(upright.size);
  for (int y = 0; y < 160; ++y) std::copy_n(wide.pixel(100, y), 4 * 90, middle.pixel(0, y));
  CHECK(difference_of(middle, upright).mean < 0.1);
}

TEST_CASE("Older OpenGL draws each style and each kind of palette as 4.3 does") {
  const std::vector<std::vector<std::string>> looks{
      {"view.style=disc", "view.color_by=cluster", "view.glow=1"},
      {"view.style=soft", "view.color_by=density", "view.palette=ember", "view.glow=1"},
      {"view.style=sphere", "view.color_by=depth", "view.fog=0.5", "view.blur=0.5"},
      {"view.style=streak", "view.color_by=speed", "view.background=#F4EFE4", "view.trail=0.8"},
      {"view.style=liquid", "view.color_by=heading", "view.palette=#F04060,#40C0F0"},
      {"view.color_by=species", "view.palette=signal", "view.tone=vivid"}};
  const Scratch folder;
  for (std::vector<std::string> settings : looks) {
    INFO(settings.front());
    settings.insert(settings.end(), {"count=300", "view.size=3"});
    std::vector<std::string> command{"env",
                                     "LIBGL_ALWAYS_SOFTWARE=1",
                                     MOTES_PROGRAM,
                                     "run",
                                     "flock",
                                     "--steps",
                                     "1",
                                     "--backend",
                                     "cpu",
                                     "--size",
                                     "200x120",
                                     "--png",
                                     folder / "a.png"};
    for (const std::string& setting : settings) command.insert(command.end(), {"--set", setting});
    const Image expected = picture_of(first_frames(scene_of("flock", settings), 1), with_triangles);
    for (const std::string version : {"3.3", "3.1"}) {
      INFO(version);
      std::vector<std::string> limited = command;
      limited.insert(limited.begin() + 1, "MESA_GL_VERSION_OVERRIDE=" + version);
      REQUIRE(Process(limited).wait().status == 0);
      CHECK(difference_of(read_png(folder / "a.png"), expected).mean < 0.2);
    }
  }
}

}  // namespace motes::test

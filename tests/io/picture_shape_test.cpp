#include "io/picture_shape.hpp"

#include <fmt/core.h>

#include "core/edit.hpp"
#include "io/picture.hpp"
#include "io/png.hpp"
#include "io/preset.hpp"
#include "io/scenes.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/sample_pictures.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// The colors of the quarters, from the top left to the bottom right: red, blue or white.
std::string quarters_of(const Image& image) {
  std::string letters;
  for (const int y : {3, 1}) {
    for (const int x : {1, 3}) {
      const std::uint8_t* pixel = image.pixel(x * image.size.width / 4, y * image.size.height / 4);
      letters += pixel[1] > 128 ? 'w' : (pixel[0] > 128 ? 'r' : 'b');
    }
  }
  return letters;
}

/// `paint(x, y)` gives each pixel, with y up.
template <class Paint>
Image painted(Size size, bool transparent, const Paint& paint) {
  Image image(size);
  image.transparent = transparent;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Color color = paint(x, y);
      std::ranges::copy(std::array{color.r, color.g, color.b, color.a}, image.pixel(x, y));
    }
  }
  return image;
}

Scene in_sample_picture(const Scene& scene) {
  return edited(scene, changes_for_picture(read_picture(sample_png()), scene));
}

}  // namespace

TEST_CASE("A photo is upright in each of EXIF's orientations") {
  // By EXIF's table of where the stored first row and first column belong.
  const std::array expected{"rwbw", "wrwb", "wbwr", "bwrw", "rbww", "brww", "wwbr", "wwrb"};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    CAPTURE(orientation);
    const Image image = read_picture(sample_jpeg(orientation, orientation % 3 == 0));
    CHECK(quarters_of(image) == expected.at(static_cast<std::size_t>(orientation - 1)));
    CHECK(image.size.width == (orientation < 5 ? 64 : 32));
  }
  CHECK(quarters_of(read_picture(sample_jpeg(77, true))) == "rwbw");
}

TEST_CASE("A damaged or huge picture is refused with the cause") {
  for (const std::string& whole : {sample_png(), sample_jpeg(1, true)})
    CHECK_THROWS_WITH(read_picture(whole.substr(0, whole.size() - 30)), mentions("damaged"));
  std::string jpeg = sample_jpeg(1, true);
  const std::size_t size_at = jpeg.find("\xFF\xC0") + 5;
  CHECK_THROWS_WITH(read_picture(jpeg.replace(size_at, 4, "\x20\x01\x20\x01")),
                    mentions("cut short"));
  CHECK_THROWS_WITH(read_picture(jpeg.replace(size_at, 4, "\x40\x01\x40\x01")),
                    mentions("16385 × 16385"));
}

TEST_CASE("A mask is the opaque part of a picture, or else its dark part") {
  const auto mask_text = [](bool transparent, Color left, Color right) {
    return mask_of(painted({4, 1}, transparent, [&](int x, int) { return x < 1 ? left : right; }))
        .text();
  };
  CHECK(mask_text(true, {255, 255, 255}, {0, 0, 0, 0}) == "4x1 #FFFFFF a3.");
  CHECK(mask_text(true, {0, 0, 0}, {255, 255, 255}) == "4x1 #000000 a3.");
  CHECK(mask_text(false, {255, 255, 0}, {255, 255, 255}) == "4x1 #FFFF00 a3.");
  CHECK(mask_text(false, {90, 90, 90}, {40, 40, 40}) == "4x1 #282828 .3a");
  CHECK_THROWS_WITH(mask_text(false, {255, 255, 255}, {255, 255, 255}),
                    mentions("no opaque or dark part"));

  const Mask thin = mask_of(painted({2048, 16}, false, [](int x, int) {
    return x == 9 ? Color{} : Color{255, 255, 255};
  }));
  CHECK(thin.text() == "512x4 #000000 2.a511.a511.a511.a509.");
}

TEST_CASE("A mask's text reads back, and a faulty one is refused with the cause") {
  CHECK(Mask::parse(" 3x2 #ff0000\n#0000FF aa.\r\n3b ").text() == "3x2 #FF0000 #0000FF 2a.3b");
  for (const auto& [text, cause] :
       std::map<std::string, std::string>{{"logo.png", "--shape"},
                                          {"513x1 #FFFFFF a", "from 1 to 512"},
                                          {"2x1 2a", "colors"},
                                          {"2x1 #FFFFFF a", "2 cells"},
                                          {"2x1 #FFFFFF 99999999999a", "2 cells"},
                                          {"2x1 #FFFFFF ab", "letter of a color"},
                                          {"2x1 #FFFFFF 2.", "no filled cell"}})
    CHECK_THROWS_WITH(edited(scene_of("lar"), {{"shape", text}}), mentions(cause));
}

TEST_CASE("Life starts in a picture, with a species for each color, and the scene keeps the mask") {
  const Scene scene =
      parse_preset(preset_text(in_sample_picture(scene_of("life", {"shape_text=Hi"}))));
  // The picture is 0.9 of the world wide, and half as high.
  std::array<std::set<double>, 2> species_by_half;
  std::array<int, 2> counts{};
  for (const auto& row : rows_of(Simulation(scene, {}), 5)) {
    REQUIRE_THAT(row[0], between(7.19, 72.01));
    REQUIRE_THAT(row[1], between(39.59, 104.41));
    species_by_half.at(row[1] > 72).insert(row[4]);
    ++counts.at(row[1] > 72);
  }
  CHECK_THAT(counts[0], near(1000, 5));
  REQUIRE(species_by_half[0].size() + species_by_half[1].size() == 2);
  CHECK(scene.params["colors"][static_cast<std::size_t>(*species_by_half[1].begin())].text() ==
        "#FF0000");

  CHECK(hash_after(edited(scene, {{"layout", "disc"}}), 0) ==
        hash_after(scene_of("life", {"layout=disc"}), 0));
}

TEST_CASE("So do lar and rules, whose other start lines see the place") {
  // Its 32 by 32 filled cells get the area of the square start.
  for (const auto& row :
       rows_of(Simulation(in_sample_picture(scene_of("lar", {"count=99"})), {}), 2)) {
    REQUIRE_THAT(row[0], between(-200, 0));
    REQUIRE_THAT(row[1], between(-100, 100));
  }
  const Scene rule = edited(scene_of("rule"),
                            {{"source", "set count = 99\nstart pos = vec(9, 9)\nstart vel = pos"}});
  for (const auto& row : rows_of(Simulation(in_sample_picture(rule), {}), 4)) {
    REQUIRE_THAT(row[0], between(-18, 0));
    REQUIRE(row[2] == row[0]);
  }
  CHECK_THROWS_WITH(in_sample_picture(scene_of("silk")), mentions("takes no picture"));
}

TEST_CASE("A typed L has its stem at the left and its foot at the bottom") {
  std::array<int, 4> quarters{};
  for (const auto& row : rows_of(Simulation(scene_of("lar", {"shape_text=L"}), {}), 2))
    ++quarters.at((row[0] > 0 ? 1U : 0U) + (row[1] > 0 ? 0U : 2U));
  CHECK(quarters[1] == 0);
  CHECK(std::min({quarters[0], quarters[2], quarters[3]}) > 80);
  CHECK(hash_after(scene_of("lar", {"shape_text= "}), 0) == hash_after(scene_of("lar"), 0));
}

TEST_CASE("The flock forms a picture in place of its text") {
  const Scene word = scene_of("flock/word", {"count=200"});
  const Image frame = painted({9, 9}, true, [](int x, int y) {
    return Color{0, 0, 0, x < 3 || y < 3 ? std::uint8_t{255} : std::uint8_t{0}};
  });
  Simulation simulation(edited(word, changes_for_picture(frame, word)), {});
  advance(simulation, 600);
  // Each bird has 24 units of ink, so a cell of the 45 is 10.3 wide, and the empty part begins at
  // -15.
  const Rows birds = rows_of(simulation, 2);
  const auto is_on_ink = [](const auto& at) {
    return std::min(at[0], at[1]) < -5 && std::max(std::abs(at[0]), std::abs(at[1])) < 57;
  };
  CHECK(std::ranges::count_if(birds, is_on_ink) > 190);
}

TEST_CASE("--shape heeds the settings: the number of species, and a floor plan's scale") {
  const Scratch folder;
  const Outcome one = run_motes({"run", "life", "--set", "species=1", "--shape",
                                 folder.write("a.png", sample_png()), "--steps", "0", "--save",
                                 folder / "one.json"});
  REQUIRE(one.status == 0);
  CHECK(Mask::parse(open_scene(folder / "one.json").params["shape"].text()).colors.size() == 1);

  // The room's floor is 96 by 56 pixels, and its exit is in the right wall.
  write_png(folder / "room.png", painted({100, 60}, false, [](int x, int y) {
              if (x >= 94 && y >= 20 && y < 40) return Color{0, 200, 0};
              return x < 2 || x >= 98 || y < 2 || y >= 58 ? Color{} : Color{255, 255, 255};
            }));
  const Outcome room =
      run_motes({"run", "crowd", "--shape", folder / "room.png", "--set", "plan_scale=0.1",
                 "--steps", "0", "--save", folder / "room.json"});
  REQUIRE(room.status == 0);
  Simulation simulation(open_scene(folder / "room.json"), {});
  // A person stands on every 2 m² of the 54, less a strip along the walls.
  CHECK_THAT(static_cast<double>(simulation.world().particles.size()), between(22, 27));
  advance(simulation, 600);
  CHECK(simulation.world().particles.size() == 0);
}

TEST_CASE("--shape takes a file, and names one that it cannot use") {
  const Scratch folder;
  const Outcome run =
      run_motes({"run", "life", "--shape", folder.write("a.png", sample_png()), "--steps", "0"});
  CHECK_THAT(run.out,
             mentions(fmt::format("{:016x}", hash_after(in_sample_picture(scene_of("life")), 0))));
  CHECK_THAT(
      run_motes({"run", "life", "--shape", folder.write("b.png", "text"), "--steps", "0"}).errors,
      mentions("b.png: is not a PNG or JPEG"));
}

}  // namespace motes::test

#include "core/color_list.hpp"

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {

TEST_CASE("Hex colors are read as palette sites give them") {
  const std::vector<Color> expected{{0x11, 0x22, 0x33}, {0xFF, 0xAA, 0x00}};
  for (const char* text : {"#112233, #FFAA00", "112233\r\nffaa00\r\n", "\xEF\xBB\xBF#123 #fa0",
                           R"(["112233","ffaa00"])", "https://example.com/palette/112233-ffaa00",
                           "https://example.com/palette/112233ffaa00",
                           "--facade: #112233ff;\n--decade: #ffaa00ff;", "0x112233;0xFFAA00"}) {
    INFO(text);
    CHECK(colors_in(text) == expected);
  }
  CHECK(colors_in("rgb(17, 34, 51) and #12345").empty());
  CHECK(scene_of("lar", {"view.palette=112233-ffaa00"}).params["view.palette"] ==
        Value(Value::List{"#112233", "#FFAA00"}));
}

TEST_CASE("A picture's main colors include a small accent, and nothing transparent") {
  Image picture({40, 40});
  picture.transparent = true;
  for (int y = 0; y < 40; ++y) {
    for (int x = 0; x < 40; ++x) {
      Color color = x < 20 ? Color{250, 240, 220} : Color{10, 30, 80};
      if (x == 7 && y < 5) color = {220, 20, 20};
      if (y >= 30) color = {0, 255, 0, 0};
      std::ranges::copy(std::array{color.r, color.g, color.b, color.a}, picture.pixel(x, y));
    }
  }
  CHECK(main_colors_of(picture, 6) ==
        std::vector<Color>{{10, 30, 80}, {220, 20, 20}, {250, 240, 220}});
}

}  // namespace motes::test

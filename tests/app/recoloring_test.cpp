// Changing the look of a finished take in the window.
#include "app/open_window.hpp"

namespace motes::test {

TEST_CASE("A take that is recolored in its past keeps its future, and renders in the new color") {
  const Scratch home;
  std::filesystem::create_directories(home / ".config/motes");
  home.write(".config/motes/settings.json", R"({"video_format": "png", "video_every": 20})");
  run_motes({"run", "lar/clusters", "--steps", "60", "--save", home / "take.motes"});
  OpenWindow window({home / "take.motes", "--paused", "--save", home / "recolored.motes"}, &home);
  const auto click = [](const std::string& place) {
    xdotool("mousemove " + place + " sleep 0.2 click 1 sleep 0.2");
  };
  xdotool("key l");
  click("105 727");  // Back to step 30.
  const auto corner_of = [](const Image& image) {
    const std::uint8_t* pixel = image.pixel(0, 0);
    return Color{pixel[0], pixel[1], pixel[2]}.hex();
  };
  const std::string original = corner_of(window.screenshot());

  click("1154 429");  // The background's swatch, a color in its picker, and away from the picker.
  click("1260 485");
  click("1100 70");
  const std::string chosen = corner_of(window.screenshot());
  CHECK(chosen != original);
  click("1190 651");  // Glow.
  xdotool("mousemove 500 400 sleep 0.2 click 4 sleep 0.2");
  CHECK(window.world().step == 30);
  xdotool("key ctrl+z key ctrl+z");
  xdotool("key f sleep 1");
  CHECK(corner_of(window.screenshot()) == original);
  xdotool("key ctrl+shift+z");

  const Path frames =
      window.capture("key ctrl+e sleep 0.5 mousemove 855 631 sleep 0.2 click 1", "");
  std::set<Path> files;
  REQUIRE(eventually([&] {
    files = {std::filesystem::directory_iterator(frames), {}};
    std::erase_if(files, [](const Path& file) { return file.extension() != ".png"; });
    return files.size() == 3;
  }));
  for (const Path& file : files) CHECK(corner_of(read_png(file)) == chosen);

  CHECK(window.close().at("step") == Value(30));
  const Value replay = run_motes({"run", home / "recolored.motes", "--replay"}).summary();
  CHECK(hash_in(replay) == hash_after(scene_of("lar/clusters"), 60));
}

}  // namespace motes::test

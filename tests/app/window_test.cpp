#include "app/open_window.hpp"

namespace motes::test {

TEST_CASE("The window ends with the hash of a run without one, on either backend") {
  for (const Backend backend : {Backend::cpu, Backend::gpu}) {
    const Value summary =
        OpenWindow({"lar/labyrinth", "--steps", "120", "--backend", motes::name_of(backend)})
            .wait();
    CHECK(hash_in(summary) == hash_after(scene_of("lar/labyrinth"), 120, on(backend)));
    CHECK(summary.at("fps").number() > 0);
    CHECK(summary.at("steps_per_second").number() > 0);
  }
}

TEST_CASE("The mouse pushes particles away, and F12 shows the hole") {
  OpenWindow window({"lar", "--set", "attraction=0", "--set", "repulsion=0", "--set", "collision=0",
                     "--set", "collision_response=0", "--set", "center_pull=0", "--set",
                     "view.span=256"});
  const auto middle_is_lit = [&] {
    const Image picture = window.screenshot();
    REQUIRE(picture.size == Size{990, 658});
    int brightest = 0;
    for (int y = 289; y < 369; ++y) {
      for (int x = 455; x < 535; ++x) brightest = std::max<int>(brightest, *picture.pixel(x, y));
    }
    return brightest > 100;
  };
  CHECK(middle_is_lit());
  xdotool("mousemove 495 375 sleep 0.2 mousedown 1");
  CHECK(eventually([&] { return !middle_is_lit(); }));
  xdotool("mouseup 1");
}

TEST_CASE("A slider and a typed value change the run, and dragging the panel stirs nothing") {
  const Scratch folder;
  OpenWindow window({"lar/coral", "--paused", "--set", "count=500", "--save", folder / "end.json"});
  xdotool(
      "mousemove 1170 307 sleep 0.2 mousedown 1 sleep 0.2 mousemove 500 375 sleep 0.2 mouseup 1");
  xdotool("mousemove 1290 336 sleep 0.2 click 1 sleep 0.3 type 7,5");
  xdotool("key Return sleep 0.3 key period key period key period sleep 0.3");
  const Value summary = window.close();
  const Params saved = read_document(folder / "end.json").scene.params;
  CHECK(saved["attraction"] == Value(2));
  CHECK(saved["repulsion"] == Value(7.5));
  CHECK(hash_in(summary) ==
        hash_after(scene_of("lar/coral", {"count=500", "attraction=2", "repulsion=7.5"}), 3));
}

TEST_CASE("Saving asks before overwriting, and a bad file leaves the scene alone") {
  OpenWindow window({"lar/labyrinth", "--paused"});
  const std::string preset = ".local/share/motes/presets/rh.json";
  // R and H are shortcuts too, but not while a name is typed.
  const auto answer = [](const std::string& keys, const std::string& name) {
    xdotool("key " + keys + " sleep 0.5 type " + name);
    xdotool("key Return sleep 0.5");
  };
  xdotool("key period");
  answer("ctrl+s", "rh");
  REQUIRE(eventually([&] { return std::filesystem::exists(window.home / preset); }));
  CHECK(read_document(window.home / preset).scene.params == scene_of("lar/labyrinth").params);

  window.home.write(preset, "not a preset");
  answer("ctrl+s", "rh");
  xdotool("key Escape sleep 0.3 key Escape sleep 0.3");
  answer("ctrl+o", "rh");
  CHECK(hash_in(window.close()) == hash_after(scene_of("lar/labyrinth"), 1));
  CHECK(window.home.read(preset) == "not a preset");
}

TEST_CASE("The wheel edits a cell of the matrix only after a click on it, or with Ctrl") {
  const Scratch folder;
  OpenWindow window({"life/squids", "--paused", "--save", folder / "end.json"});
  const std::string notch = " sleep 0.3 click 4 sleep 0.3 ";
  xdotool("mousemove 1140 190" + notch);
  xdotool("mousemove 1100 190 sleep 0.3 click 1" + notch + notch);
  xdotool("mousemove 1100 230" + notch + "keydown ctrl" + notch + "keyup ctrl");
  window.close();
  // A notch is a fortieth of the range from -3 to 3.
  Params expected = scene_of("life/squids").params;
  expected.set("matrix[0][1]", 1.3);
  expected.set("matrix[1][1]", 2.15);
  CHECK(read_document(folder / "end.json").scene.params["matrix"] == expected["matrix"]);
}

TEST_CASE("The window offers unjam to a locked crowd, and only then") {
  const Scratch folder;
  const std::string door = folder.write("door.json", R"({"model": "crowd", "seed": 5, "params": {
    "world_width": 120, "world_height": 120, "body_size": 5,
    "groups": [{"size": 80, "entrance": [10, 110], "corridor": [55, 64], "inflow": 15}]}})");
  const auto unjams_after = [&](const std::string& steps) {
    run_motes({"run", door, "--steps", steps, "--save", folder / "a.motes"});
    OpenWindow window({folder / "a.motes", "--paused"}, nullptr, "1000x700");
    xdotool("mousemove 156 596 sleep 0.3 click 1 sleep 0.3");
    return window.world().params["unjam"].flag();
  };
  CHECK_FALSE(unjams_after("100"));
  CHECK(unjams_after("2500"));
}

TEST_CASE("The gallery forgets its filter") {
  OpenWindow window({"lar/clusters", "--paused"}, nullptr, "800x600");
  xdotool("key g sleep 0.5 mousemove 300 72 sleep 0.2 click 1 sleep 0.3 key Escape sleep 0.3");
  xdotool("key g sleep 0.5 type vortex");
  xdotool("key Return sleep 0.5");
  CHECK(window.world().params == scene_of("lar/vortex").settled_params());
}

TEST_CASE("A very long name with a newline is shown, and saved under a short one-line name") {
  const Scratch folder;
  const std::string name = "two\\nlines " + std::string(17'000, 'x');
  OpenWindow window(
      {folder.write("long.json", R"({"model": "lar", "params": {"count": 50}, "name": ")" + name +
                                     R"(", "description": ")" + name + "\"}"),
       "--paused"});
  xdotool("key ctrl+s sleep 0.5 key Return sleep 0.5");
  xdotool("key g sleep 0.5 key Escape sleep 0.2 key e sleep 0.3 key Escape sleep 0.2");
  window.close();
  const std::filesystem::directory_iterator saved(window.home / ".local/share/motes/presets");
  CHECK(saved->path().filename() == "two lines " + std::string(110, 'x') + "….json");
}

}  // namespace motes::test

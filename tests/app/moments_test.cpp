#include "app/open_window.hpp"
#include "io/json.hpp"

namespace motes::test {
namespace {

const std::string stroke =
    "mousemove 400 300 sleep 0.2 mousedown 1 sleep 0.3 mousemove 520 400 sleep 0.3 mouseup 1 sleep "
    "0.2";

/// A click on the timeline, whose track runs from x = 82 to 1046 for the first 1,200 steps.
std::string click_at_step(int step) {
  return "mousemove " + std::to_string(82 + step * 964 / 1200) + " 727 sleep 0.2 click 1 sleep 0.3";
}

std::uint64_t hash_of(const World& world) { return world.particles.read().hash(); }

}  // namespace

TEST_CASE("A performance in the window, plots open, replays without one to the same hash") {
  const Scratch folder;
  OpenWindow window({"lar/clusters", "--save", folder / "show.motes"});
  xdotool("key m " + stroke + " mousemove 1170 278 sleep 0.2 click 1 key 4 " + stroke);
  const Value summary = window.close();
  const auto step = static_cast<int>(summary.at("step").number());
  CHECK(hash_in(summary) != hash_after(scene_of("lar/clusters"), step));
  CHECK(run_motes({"run", folder / "show.motes", "--replay"}).summary().at("hash") ==
        summary.at("hash"));
}

TEST_CASE(
    "The timeline goes back exactly, and a stroke, a restart and an opened file are each one "
    "undo") {
  OpenWindow window({"lar/clusters"});
  REQUIRE(eventually([&] { return window.world().step > 70; }));
  xdotool(click_at_step(50));
  const World back = window.world();
  CHECK_THAT(back.step, near(50, 4));
  CHECK(hash_of(back) == hash_after(scene_of("lar/clusters"), static_cast<int>(back.step)));

  xdotool(stroke);
  const World stirred = window.world();
  CHECK(hash_of(stirred) != hash_of(back));
  xdotool("key shift+r sleep 0.5 key g sleep 1.5 type squids");
  xdotool("key Return sleep 1");
  CHECK(window.world().params == scene_of("life/squids").settled_params());
  xdotool("key ctrl+z key ctrl+z");
  CHECK(hash_of(window.world()) == hash_of(stirred));
  xdotool("key ctrl+z");
  CHECK(hash_of(window.world()) == hash_of(back));
  xdotool("key ctrl+shift+z");
  CHECK(hash_of(window.world()) == hash_of(stirred));
}

TEST_CASE("A live recording has a frame a step, and so has the timeline rendered again") {
  OpenWindow window({"lar/vortex", "--paused"});
  xdotool(
      "key period key period sleep 0.3 key shift+F12 sleep 0.3 key period key period key period "
      "sleep 0.5");
  CHECK(video_facts(window.capture("key shift+F12", ".mp4")) == "990,658,3");
  CHECK(video_facts(window.capture("key ctrl+e sleep 0.5 mousemove 855 631 sleep 0.2 click 1",
                                   ".mp4")) == "990,658,5");
  window.close();

  const Scratch folder;
  OpenWindow({"lar/vortex", "--steps", "21", "--every", "4", "--video", folder / "a.webm"}).wait();
  CHECK(video_facts(folder / "a.webm") == "1366,768,5");
}

TEST_CASE(
    "The last scene and the settings come back after a crash, and a damaged autosave is set "
    "aside") {
  const Scratch home;
  const std::string autosave = ".local/state/motes/last.motes";
  {
    OpenWindow killed({"life/squids", "--paused"}, &home);
    xdotool("key p key period key period");
    REQUIRE(eventually([&] { return std::filesystem::exists(home / autosave); }));
  }
  CHECK(parse_json(home.read(".config/motes/settings.json")).at("side_panel") == Value(false));
  OpenWindow({}, &home).close();  // A launch in which nothing is done leaves the last scene alone.
  {
    OpenWindow again({"--paused"}, &home);
    xdotool("mousemove 790 660 sleep 0.3 click 1 sleep 0.3");
    CHECK(hash_in(again.close()) == hash_after(scene_of("life/squids"), 2));
  }
  const std::string damaged = home.read(autosave).substr(0, 500);
  home.write(autosave, damaged);
  home.write(".config/motes/settings.json", "{");
  CHECK(OpenWindow({"--paused"}, &home).close().at("model") == Value("lar"));
  CHECK(home.read(".local/state/motes/last-damaged.motes") == damaged);
}

TEST_CASE("The Snapshot chip decides over a typed ending") {
  OpenWindow window({"lar/clusters"});
  xdotool("key ctrl+s sleep 0.5 type ~/a.json");
  xdotool("mousemove 698 511 sleep 0.2 click 1 sleep 0.2 mousemove 892 596 sleep 0.2 click 1");
  CHECK(eventually([&] { return std::filesystem::exists(window.home / "a.motes"); }));
  // Quitting works from the gallery too, whose search takes all other keys.
  xdotool("key g sleep 0.5 key ctrl+q");
  CHECK(window.wait().at("model") == Value("lar"));
}

TEST_CASE("Exploring opens a variant at full size") {
  OpenWindow window({"silk", "--paused"});
  xdotool("key e mousemove 160 120");
  // Enter closes the grid instead while that variant is still being looked for.
  REQUIRE(eventually([&] {
    xdotool("sleep 1 key Return sleep 0.3");
    if (window.world().seed != 1) return true;
    xdotool("key e");
    return false;
  }));
  const Params params = window.world().params;
  CHECK(params != scene_of("silk").params);
  CHECK(params["count"] == Value(8000));
}

}  // namespace motes::test

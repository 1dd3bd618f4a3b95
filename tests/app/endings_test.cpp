// The ways in which a window can end, none of which may lose work.
#include "app/open_window.hpp"
#include "support/fake_ffmpeg.hpp"

namespace motes::test {
namespace {

/// While it lives, programs open their windows on an X server that the test may end.
class OwnDisplay {
 public:
  OwnDisplay()
      : server_({"sh", "-c", R"(exec Xvfb -screen 0 800x600x24 -noreset -displayfd 3 3>"$0")",
                 folder_.write("number", "")}) {
    REQUIRE(eventually([&] { return folder_.read("number").ends_with('\n'); }));
    setenv("DISPLAY", (":" + std::to_string(std::stoi(folder_.read("number")))).c_str(), 1);
  }
  ~OwnDisplay() { setenv("DISPLAY", earlier_.c_str(), 1); }
  OwnDisplay(const OwnDisplay&) = delete;
  OwnDisplay& operator=(const OwnDisplay&) = delete;

  void end() {
    server_.signal(SIGTERM);
    server_.wait();
  }

 private:
  std::string earlier_ = output_of({"printenv", "DISPLAY"});
  Scratch folder_;
  Process server_;
};

World autosaved(const Scratch& home, const std::string& name = "last.motes") {
  return read_document(home / (".local/state/motes/" + name)).moment->world;
}

}  // namespace

TEST_CASE("When the X server ends, the outputs and the autosave are written") {
  // While playing, in Explore, and paused for long enough that the window has stopped drawing.
  const std::string keys = GENERATE("sleep 0", "key e sleep 0.5", "key space sleep 1.2");
  CAPTURE(keys);
  const Scratch folder;
  OwnDisplay display;
  OpenWindow window({"silk", "--set", "count=500", "--save", folder / "a.motes", "--csv",
                     folder / "a.csv", "--video", folder / "a.mp4", "--png", folder / "a.png"},
                    nullptr, "320x240");
  REQUIRE(eventually([&] { return window.world().step > 10; }));
  xdotool(keys);
  display.end();
  const Value summary = window.wait();
  const auto step = static_cast<int>(summary.at("step").number());
  const std::uint64_t expected = hash_after(scene_of("silk", {"count=500"}), step);
  CHECK(hash_in(summary) == expected);
  CHECK(read_document(folder / "a.motes").moment->world.particles.read().hash() == expected);
  CHECK(autosaved(window.home).particles.read().hash() == expected);
  CHECK(folder.read("a.csv").starts_with("id,x,y"));
  CHECK(video_facts(folder / "a.mp4").starts_with("320,240,"));
  CHECK(lit_share(read_png(folder / "a.png")) > 0.002);
  CHECK(files_in(folder) == 4);
}

TEST_CASE("Closing again gives up a stuck ffmpeg, and keeps the rest") {
  const Scratch folder;
  const FakeFfmpeg ffmpeg = FakeFfmpeg::stuck();
  OpenWindow window({"lar/clusters", "--video", folder / "a.mp4", "--save", folder / "a.motes"},
                    nullptr, "640x480", {ffmpeg.path_setting()});
  REQUIRE(eventually([&] { return ffmpeg.was_fed(); }));
  window.process().signal(SIGINT);
  REQUIRE(eventually(
      [&] { return std::filesystem::exists(window.home / ".local/state/motes/last.motes"); }));
  xdotool("key ctrl+q");
  const Outcome outcome = window.process().wait();
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, mentions("a.mp4: the video was given up"));
  CHECK(read_document(folder / "a.motes").moment->world.step == autosaved(window.home).step);
  CHECK(files_in(folder) == 1);
}

TEST_CASE("Two windows' scenes are both offered again, and continuing one keeps the other") {
  const Scratch home;
  {
    OpenWindow first({"life/squids", "--paused"}, &home, "640x480");
    xdotool("key period");
    first.screenshot();
    OpenWindow second({"lar/clusters", "--paused"}, &home, "640x480");
    xdotool("key period key period sleep 0.3");
    for (OpenWindow* window : {&first, &second}) {
      window->process().signal(SIGTERM);
      window->wait();
    }
  }
  // The newer scene's offer is the upper one.
  const auto resumed = [&](const std::string& button) {
    OpenWindow window({"--paused"}, &home);
    xdotool("mousemove " + button + " sleep 0.3 click 1 sleep 0.3");
    return hash_in(window.close());
  };
  CHECK(resumed("600 576") == hash_after(scene_of("lar/clusters"), 2));
  CHECK(resumed("610 651") == hash_after(scene_of("life/squids"), 1));
}

}  // namespace motes::test

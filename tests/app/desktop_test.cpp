// The window among window managers, keyboard layouts and small screens.
#include "app/open_window.hpp"
#include "io/json.hpp"

namespace motes::test {
namespace {

class KeyboardLayout {
 public:
  explicit KeyboardLayout(const std::string& name) { output_of({"setxkbmap", name}); }
  ~KeyboardLayout() { Process({"setxkbmap", "us"}).wait(); }
  KeyboardLayout(const KeyboardLayout&) = delete;
  KeyboardLayout& operator=(const KeyboardLayout&) = delete;
};

Value setting_in(const Scratch& home, const std::string& key) {
  return parse_json(home.read(".config/motes/settings.json")).at(key);
}

}  // namespace

// xdotool takes a number for a key's position. On a US keyboard, 15 is 6, 24 is Q, 33 is P, 37 is
// Ctrl, 38 is A, 58 is M, 60 is the period, and 86 is the keypad's plus.

TEST_CASE("Under a layout without Latin letters, shortcuts go by the key's position") {
  const KeyboardLayout layout(GENERATE("ru", "gr", "il"));
  OpenWindow window({"lar/clusters", "--paused"}, nullptr, "800x600");
  xdotool("key 60 key 58 key 37+86 key 37+24");
  CHECK(window.wait().at("step") == Value(1));
  CHECK(setting_in(window.home, "plots") == Value(true));
  CHECK(setting_in(window.home, "ui_scale") == Value(1.25));
}

TEST_CASE("Under AZERTY, shortcuts go by the letter, and Ctrl+minus works") {
  const KeyboardLayout layout("fr");
  OpenWindow window({"lar/clusters", "--paused"}, nullptr, "800x600");
  // The key in Q's place types A, and the one in M's a comma.
  xdotool("key 37+24 key 58 key 37+15 key 37+38");
  window.wait();
  CHECK(setting_in(window.home, "plots") == Value(false));
  CHECK(setting_in(window.home, "ui_scale") == Value(0.75));
}

TEST_CASE("The window comes back where it was, and wholly on the screen") {
  const Scratch home;
  std::filesystem::create_directories(home / ".config/motes");
  const auto place_after_launch = [&] {
    OpenWindow({"lar/clusters", "--paused"}, &home, "").close();
    return setting_in(home, "window");
  };
  home.write(".config/motes/settings.json", R"({"window": [100, 120, 640, 480]})");
  CHECK(place_after_launch() == Value(Value::List{100, 120, 640, 480}));
  CHECK(place_after_launch() == Value(Value::List{100, 120, 640, 480}));

  home.write(".config/motes/settings.json", R"({"window": [100, 120, 640, 900]})");
  const Value tall = place_after_launch();
  CHECK(tall[1].number() > 0);  // The title bar is above it.
  CHECK(tall[1].number() + tall[3].number() <= 900);
}

TEST_CASE("A narrow window gives the world its whole width, and keeps its buttons in a menu") {
  OpenWindow window({"lar/clusters", "--paused"}, nullptr, "405x720");
  xdotool("mousemove 347 23 sleep 0.2 click 1 sleep 0.3 mousemove 200 60 sleep 0.2 click 1");
  const World stepped = window.world();
  CHECK(stepped.step == 1);
  // The side panel would be here, and would take the drag.
  xdotool("mousemove 200 450 sleep 0.2 mousedown 1 sleep 0.3 mouseup 1");
  CHECK(hash_in(window.close()) != stepped.particles.read().hash());
}

TEST_CASE("A recording goes on as it was while the window is minimized") {
  const Scratch folder;
  OpenWindow window({"silk", "--set", "count=500", "--every", "10", "--video", folder / "f.png"},
                    nullptr, "640x480");
  xdotool("windowminimize --sync " + window.id());
  const std::size_t before = files_in(folder);
  REQUIRE(eventually([&] { return files_in(folder) > before + 4; }));
  window.process().signal(SIGTERM);
  window.wait();
  const std::set<Path> frames(std::filesystem::directory_iterator(folder / ""), {});
  const Image last = read_png(*frames.rbegin());
  // A view of one pixel would give a single color.
  std::set<std::uint8_t> reds;
  for (std::size_t i = 0; i < last.rgba.size(); i += 4) reds.insert(last.rgba[i]);
  CHECK(reds.size() > 50);
}

}  // namespace motes::test

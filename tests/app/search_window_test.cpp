#include "app/open_window.hpp"

namespace motes::test {

TEST_CASE("The search carries out actions, opens scenes, and leads to a parameter's row") {
  OpenWindow window({"lar", "--set", "count=50", "--paused"});
  const auto search = [](const std::string& words) {
    xdotool("key ctrl+k sleep 0.4");
    output_of({"xdotool", "type", "--delay", "20", words});
    xdotool("sleep 0.2 key Return sleep 0.4");
  };

  // These letters are shortcuts too, which must not act.
  search("take one step");
  CHECK(window.world().step == 1);

  // The seed's row is in a closed section at the end of the panel.
  search("seed");
  xdotool("mousemove 1200 651 sleep 0.2 click 1 sleep 0.2 key 7 7 Return sleep 0.3");
  CHECK(window.world().seed == 77);

  search("rule/vicsek");
  CHECK(eventually([&] { return window.world().params.has("noise"); }));

  // A new rule has the keyboard, so its letters are no shortcuts either.
  search("new rule");
  xdotool("sleep 1 key ctrl+a");
  output_of({"xdotool", "type", "--delay", "20", "state age = 1"});
  CHECK(eventually([&] { return window.world().params["source"] == Value("state age = 1"); }));
  window.close();
}

}  // namespace motes::test

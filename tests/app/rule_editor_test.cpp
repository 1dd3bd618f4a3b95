#include "app/open_window.hpp"

namespace motes::test {
namespace {

const std::string click_in_text = "mousemove 300 500 sleep 0.2 click 1 sleep 0.2";

void type(const std::string& text) { output_of({"xdotool", "type", "--delay", "20", text}); }

/// The world once its rule has the given text.
World world_with(OpenWindow& window, const std::string& source) {
  std::optional<World> world;
  eventually([&] {
    world = window.world();
    return world->params["source"].text() == source;
  });
  REQUIRE(world.value().params["source"].text() == source);
  return world.value();
}

/// Leaves the text, since a period would be typed into it.
void take_step() { xdotool("key Escape sleep 0.2 key period sleep 0.2"); }

float x_of(const World& world) { return world.particles.read()[0][0]; }

}  // namespace

TEST_CASE("A rule is typed, broken and mended, and the timeline goes back across the change") {
  const Scratch folder;
  const std::string first = "set count = 1\nstart pos = vec(0, 0)\nvel = vec(1, 0)\n";
  OpenWindow window({folder.write("walk.rule", first), "--paused"});
  take_step();
  CHECK(x_of(world_with(window, first)) == 1);

  // With the error, the first rule takes the next step.
  xdotool(click_in_text + " key ctrl+End");
  type("vel *= nosie");
  xdotool("sleep 1");
  take_step();
  CHECK(x_of(world_with(window, first)) == 2);

  xdotool(click_in_text + " key ctrl+End key --repeat 5 BackSpace");
  type("5");
  const std::string second = first + "vel *= 5";
  CHECK(x_of(world_with(window, second)) == 2);
  take_step();
  CHECK(x_of(world_with(window, second)) == 7);

  xdotool("key Left");
  CHECK(world_with(window, first).step == 0);
  xdotool("key Right");
  CHECK(x_of(world_with(window, second)) == 7);
  xdotool("key ctrl+z");
  CHECK(x_of(world_with(window, first)) == 2);
  xdotool("key ctrl+shift+z");
  CHECK(x_of(world_with(window, second)) == 7);

  xdotool(click_in_text + " key ctrl+s");
  CHECK(eventually([&] { return folder.read("walk.rule") == second; }));
}

TEST_CASE("A rule's file reloads when it is saved elsewhere, and unsaved typing can be restored") {
  const Scratch folder;
  const std::string first = "set count = 9\n";
  OpenWindow window({folder.write("a.rule", first), "--paused"});
  xdotool(click_in_text + " key ctrl+End");
  type("size = 2");
  world_with(window, first + "size = 2");

  folder.write("a.rule", "set count = 5\r\n");
  CHECK(world_with(window, "set count = 5\n").particles.size() == 5);
  xdotool("mousemove 285 100 sleep 0.2 click 1");  // "Restore it"
  world_with(window, first + "size = 2");
  CHECK(folder.read("a.rule") == "set count = 5\r\n");
}

TEST_CASE("A text that has an error on closing is offered again") {
  const Scratch home;
  {
    OpenWindow window({"rule", "--paused"}, &home);
    xdotool(click_in_text + " key ctrl+a");
    type("size = (");
    window.close();
  }
  OpenWindow window({"rule", "--paused"}, &home);
  xdotool("mousemove 285 100 sleep 0.2 click 1 sleep 0.2 " + click_in_text + " key ctrl+End");
  type("3)");
  world_with(window, "size = (3)");
}

}  // namespace motes::test

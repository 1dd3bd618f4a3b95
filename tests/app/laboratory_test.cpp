#include <fmt/core.h>

#include "app/open_window.hpp"

namespace motes::test {
namespace {

std::string click_on(int x, int y) {
  return fmt::format(" mousemove {} {} sleep 0.15 click 1 sleep 0.15 ", x, y);
}

}  // namespace

TEST_CASE(
    "Plots show the past, an experiment gives the means, and a point opens its run with the "
    "notes") {
  const Scratch folder;
  const std::string rule =
      folder.write("clock.rule",
                   "set count = 4\nslider gain = 1 from 0 to 8\nstate ticks = 0\n"
                   "ticks = ticks + gain\nmeasure clock = average(ticks)\n");
  OpenWindow window({rule, "--save", folder / "lesson.json"});
  REQUIRE(eventually([&] { return window.world().step > 40; }));
  xdotool("key space key m sleep 0.3");
  const std::string save_csv = click_on(880, 474);
  CHECK(eventually([&] {
    return read_file(window.capture(save_csv, ".csv"), 1U << 20U).starts_with("step,clock\n0,0\n");
  }));

  // The notes are longer than a line of their field, which must not break them.
  const std::string notes = "Each of the four particles counts the steps at the pace of the gain.";
  xdotool(click_on(1200, 66) + click_on(1150, 260) + "sleep 0.5");
  // On a slow computer, the last letters and Escape arrive during one frame.
  window.process().signal(SIGSTOP);
  output_of({"xdotool", "type", "--delay", "4", notes});
  xdotool("key Escape");
  window.process().signal(SIGCONT);

  // The default is 9 values and 3 seeds, with a sample every 10 steps from 510 to 1,000.
  xdotool(click_on(270, 474) + click_on(355, 474) + "sleep 0.5");
  CHECK(eventually([&] {
    return read_file(window.capture(save_csv, ".csv"), 1U << 20U)
        .ends_with("\n7,5285,0,3\n8,6040,0,3\n");
  }));

  xdotool(click_on(950, 530));
  CHECK(eventually([&] { return window.world().params["gain"] == Value(8); }));
  window.close();
  CHECK(open_scene(folder / "lesson.json").notes == notes);
}

}  // namespace motes::test

#include "app/open_window.hpp"
#include "support/sample_pictures.hpp"

namespace motes::test {
namespace {

void open_by_dialog(const std::string& path) {
  xdotool("key ctrl+o sleep 0.5");
  output_of({"xdotool", "type", "--delay", "4", path});
  xdotool("key Return sleep 1");
}

}  // namespace

TEST_CASE("An opened photo becomes the start, and a screenshot opens as its scene or its shape") {
  const Scratch folder;
  OpenWindow window({"life", "--set", "count=200"});
  xdotool("key space");
  const auto shape = [&] { return window.world().params["shape"].text(); };

  open_by_dialog(folder.write("upright.JPG", sample_jpeg(6, true)));
  CHECK(eventually([&] { return shape().starts_with("32x64 "); }));
  CHECK(window.world().step == 0);
  xdotool("key ctrl+z");
  CHECK(eventually([&] { return shape().empty(); }));

  const std::string screenshot = folder / "lar.png";
  REQUIRE(run_motes({"run", "lar/two-body", "--steps", "0", "--size", "96x64", "--png", screenshot})
              .status == 0);
  open_by_dialog(screenshot);
  CHECK(eventually([&] { return window.world().particles.size() == 2; }));
}

}  // namespace motes::test

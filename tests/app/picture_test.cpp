// The frame and the gallery, in the window.
#include "app/open_window.hpp"

namespace motes::test {
namespace {

/// Block by block, so that a pixel's shift does not count.
std::vector<double> block_means(const Image& image, int columns, int rows) {
  std::vector<double> sums(3 * Size{columns, rows}.area());
  std::vector<double> counts(sums.size());
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const int block = y * rows / image.size.height * columns + x * columns / image.size.width;
      for (int channel = 0; channel < 3; ++channel) {
        sums.at(3 * block + channel) += image.pixel(x, y)[channel];
        ++counts.at(3 * block + channel);
      }
    }
  }
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] /= counts[i];
  return sums;
}

}  // namespace

TEST_CASE("A large export, scaled down, is what the window's frame shows") {
  const Scratch home;
  std::filesystem::create_directories(home / ".config/motes");
  home.write(".config/motes/settings.json", R"({"picture_size": "3840x2160", "hints": false})");
  OpenWindow window({"lar/clusters", "--paused", "--look", "embers", "--set", "view.frame=4:5",
                     "--set", "view.size=0.5", "--set", "view.exposure=3"},
                    &home);
  xdotool("key period key period key period key period sleep 0.3 mousemove 400 300 click 4");
  xdotool("mousemove 1100 740 sleep 1");

  // The frame has the height of the view, in the middle of what the side panel leaves.
  output_of({"ffmpeg", "-v", "error", "-f", "x11grab", "-draw_mouse", "0", "-window_id",
             window.id(), "-i", "", "-frames:v", "1", "-vf", "crop=526:658:232:46",
             home / "seen.png"});
  const Image large = window.screenshot();
  REQUIRE(large.size == Size{2160, 2700});
  const std::vector<double> seen = block_means(read_png(home / "seen.png"), 24, 30);
  const std::vector<double> exported = block_means(large, 24, 30);
  double light = 0;
  double difference = 0;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    light += seen[i];
    difference += std::abs(seen[i] - exported[i]);
  }
  CHECK(light > 20 * static_cast<double>(seen.size()));
  CHECK(difference < 0.04 * light);
}

TEST_CASE("A save is starred, renamed, deleted and brought back in the gallery") {
  const Scratch home;
  const std::string saves = ".local/share/motes/presets/";
  std::filesystem::create_directories(home / saves);
  home.write(saves + "old.json", R"({"model": "lar", "params": {"count": 20}})");
  OpenWindow window({"lar/two-body", "--paused"}, &home);
  const auto click = [](const std::string& place) {
    xdotool("mousemove " + place + " sleep 0.2 click 1 sleep 0.3");
  };
  const auto exists = [&](const char* name) {
    return std::filesystem::exists(home / (saves + name));
  };
  xdotool("key g sleep 0.5");
  click("100 72");
  click("220 164");
  xdotool("type new");
  xdotool("key Return sleep 0.3");
  REQUIRE(eventually([&] { return exists("new.json") && !exists("old.json"); }));
  click("190 164");
  REQUIRE(eventually([&] { return !exists("new.json"); }));
  click("340 124");
  REQUIRE(eventually([&] { return exists("new.json"); }));
  click("250 164");
  xdotool("key Escape sleep 0.2");
  window.close();
  CHECK_THAT(home.read(".config/motes/settings.json"), mentions(R"("starred": ["new.json"])"));
}

}  // namespace motes::test

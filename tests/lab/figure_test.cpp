#include <limits>

#include "lab/figure_drawing.hpp"
#include "lab/svg.hpp"
#include "support/catch.hpp"

namespace motes::test {
namespace {

std::vector<std::string> tick_texts(const AxisScale& scale) {
  std::vector<std::string> texts;
  for (const AxisScale::Tick& tick : scale.ticks()) texts.push_back(tick.text);
  return texts;
}

}  // namespace

TEST_CASE("Ticks fall on round values") {
  using enum AxisScale::Ends;
  using Texts = std::vector<std::string>;
  CHECK(tick_texts({{}, {0, 0.93}, 5, at_ticks}) == Texts{"0", "0.2", "0.4", "0.6", "0.8", "1"});
  CHECK(tick_texts({{}, {-0.1, 0.3}, 4, at_data}) == Texts{"-0.1", "0", "0.1", "0.2", "0.3"});
  CHECK(tick_texts({{}, {900, 3100}, 3, at_data}) == Texts{"1,000", "2,000", "3,000"});
  CHECK(tick_texts({{.whole = true}, {1, 3}, 9, at_data}) == Texts{"1", "2", "3"});
  AxisScale logarithmic({.logarithmic = true}, {0.01, 10}, 5, at_data);
  CHECK(tick_texts(logarithmic) == Texts{"0.01", "0.1", "1", "10"});
  logarithmic.place(0, 300);
  CHECK_THAT(logarithmic.pixel_of(1), near(200, 1e-3));
  CHECK_THAT(logarithmic.value_at(100), near(0.1, 1e-6));
}

TEST_CASE("Any values give a figure with finite coordinates") {
  using Limits = std::numeric_limits<double>;
  const std::array values{0.0,
                          1.0,
                          1 + 1e-15,
                          -3.0,
                          Limits::max(),
                          Limits::min(),
                          Limits::infinity(),
                          Limits::lowest(),
                          Limits::quiet_NaN()};
  for (const double first : values) {
    for (const double second : values) {
      const double x = std::isfinite(first) ? first : 0;
      const std::string svg = figure_svg(
          {.x = {.logarithmic = true},
           .series = {{Figure::Series::Style::means, {{x, first, second}, {x, second}}}}});
      const std::string map = heat_map_svg(
          {.x = {.categories = {"a", "b"}}, .y = {.categories = {"c"}}, .values = {first, second}});
      INFO(first << " and " << second);
      for (const char* word : {"nan", "inf"}) CHECK((svg + map).find(word) == std::string::npos);
    }
  }
}

TEST_CASE("Users' text stays text in an SVG") {
  const std::string svg = figure_svg({.title = "</title><script>&\x01\xFF"});
  CHECK_THAT(svg, mentions("&lt;/title&gt;&lt;script&gt;&amp;?\\xFF"));
  CHECK_THAT(svg, !mentions("<script"));
}

TEST_CASE("A long curve is thinned out, and keeps its spikes") {
  Figure figure{.series = {{}}};
  for (int step = 0; step <= 100'000; ++step)
    figure.series[0].points.push_back({static_cast<double>(step), step == 33'333 ? 1.0 : 0.0});
  struct Recorder : FigureCanvas {
    void line(std::span<const Pixel> corners, Color, float) override {
      last.assign(corners.begin(), corners.end());
    }
    void rectangle(Pixel, Pixel, Color) override {}
    void disc(Pixel, float, Color) override {}
    void text(const std::string&, Pixel, float, Color) override {}
    float width_of(const std::string&) const override { return 20; }
    std::vector<Pixel> last;
  } canvas;
  const PlotArea area =
      draw_figure(canvas, figure, {10, {}, {}, {}, {}, {}, {}}, {0, 0}, {300, 200});
  CHECK(canvas.last.size() <= std::size_t{4} * 300);
  CHECK(std::ranges::count(canvas.last, area.y.pixel_of(1), &FigureCanvas::Pixel::y) == 1);
}

}  // namespace motes::test

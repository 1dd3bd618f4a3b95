#include "motes/palette.hpp"

#include "core/oklab.hpp"
#include "io/preset.hpp"
#include "models/registry.hpp"
#include "motes/species.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

constexpr Color pure_red{255, 0, 0};
constexpr Color pure_green{0, 255, 0};
constexpr Color pure_blue{0, 0, 255};
constexpr const char* three_stops = R"(view.palette=["#FF0000","#00FF00","#0000FF"])";

Drawing drawing_with(const std::string& scene, const std::vector<std::string>& settings) {
  return Simulation(scene_of(scene, settings), {}).frame()->drawing;
}

float oklab_distance(Color first, Color second) {
  const Oklab p = to_oklab(first);
  const Oklab q = to_oklab(second);
  return std::hypot(p.lightness - q.lightness, p.a - q.a, p.b - q.b);
}

}  // namespace

TEST_CASE("Oklab has the published coordinates, and leads back to the same color") {
  // The values of sRGB red that CSS Color Module Level 4 gives.
  CHECK_THAT(to_oklab(pure_red).lightness, near(0.628, 1e-3));
  CHECK_THAT(to_oklab(pure_red).a, near(0.225, 1e-3));
  CHECK_THAT(to_oklab(pure_red).b, near(0.126, 1e-3));
  for (const Palette& palette : built_in_palettes()) {
    for (const Color stop : palette.stops) CHECK(to_color(to_oklab(stop)) == stop);
  }
}

TEST_CASE("A palette blends by lightness as people see it") {
  // Half the lightness is an eighth of the light, which sRGB writes as 99.
  const Palette gray{.stops = {{0, 0, 0}, {255, 255, 255}}};
  CHECK(gray.gradient(3) == std::vector<Color>{{0, 0, 0}, {99, 99, 99}, {255, 255, 255}});
  CHECK(Palette{.stops = {pure_red}}.distinct(3) == std::vector(3, pure_red));
}

TEST_CASE("Each built-in palette does what its type promises") {
  for (const Palette& palette : built_in_palettes()) {
    INFO(palette.name);
    CHECK((palette.stops.front() == palette.stops.back()) ==
          (palette.type == Palette::Type::cyclic));
    if (palette.type == Palette::Type::sequential) {
      const auto lightness = [](Color color) { return to_oklab(color).lightness; };
      std::vector<Color> colors = palette.gradient(20);
      if (palette.for_paper) std::ranges::reverse(colors);
      CHECK(std::ranges::is_sorted(colors, {}, lightness));
    }
    const std::vector<Color> species = palette.distinct(5);
    for (std::size_t i = 0; i < species.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) CHECK(oklab_distance(species[i], species[j]) > 0.07f);
    }
  }
}

TEST_CASE("Color-safe palettes keep five colors apart without red or without green cones") {
  // The matrices of Machado, Oliveira and Fernandes (2009) for linear RGB, at full severity.
  using Rgb = std::array<double, 3>;
  const std::array<std::array<Rgb, 3>, 2> deficiencies{{{{{0.152286, 1.052583, -0.204868},
                                                          {0.114503, 0.786281, 0.099216},
                                                          {-0.003882, -0.048116, 1.051998}}},
                                                        {{{0.367322, 0.860646, -0.227968},
                                                          {0.280085, 0.672501, 0.047413},
                                                          {-0.011820, 0.042940, 0.968881}}}}};
  for (const auto& matrix : deficiencies) {
    const auto as_seen = [&](Color color) {
      const auto channel = [&](const Rgb& weights) {
        const auto linear = [](double level) { return std::pow(level / 255, 2.2); };
        const double light = weights[0] * linear(color.r) + weights[1] * linear(color.g) +
                             weights[2] * linear(color.b);
        return static_cast<std::uint8_t>(255 * std::pow(std::clamp(light, 0.0, 1.0), 1 / 2.2));
      };
      return Color{channel(matrix[0]), channel(matrix[1]), channel(matrix[2])};
    };
    CHECK(oklab_distance(as_seen({200, 80, 40}), as_seen({110, 130, 40})) < 0.1f);
    for (const Palette& palette : built_in_palettes()) {
      if (!palette.color_safe) continue;
      INFO(palette.name);
      const std::vector<Color> colors = palette.distinct(5);
      for (std::size_t i = 0; i < colors.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j)
          CHECK(oklab_distance(as_seen(colors[i]), as_seen(colors[j])) > 0.07f);
      }
    }
  }
}

TEST_CASE("Every model keeps its own colors by default, and takes those of a palette") {
  for (const Model* model : all_models()) {
    const std::string& name = model->info().name;
    INFO(name);
    Simulation own(scene_of(name), {});
    CHECK(own.frame()->drawing.sprites.palette == own.model().draw(own.world()).sprites.palette);
    Simulation green(scene_of(name, {R"(view.palette=["#00ff00"])"}), {});
    const std::vector<Color> colors = green.frame()->drawing.sprites.palette;
    REQUIRE_FALSE(colors.empty());
    CHECK(colors == std::vector(colors.size(), pure_green));
    CHECK(hash_of(green) == hash_of(own));
  }
}

TEST_CASE("A palette runs from end to end for amounts, and around for headings") {
  const std::vector<Color> speeds = drawing_with("lar", {three_stops}).sprites.palette;
  CHECK(speeds.front() == pure_red);
  CHECK(speeds.back() == pure_blue);
  const std::vector<Color> headings = drawing_with("flock", {three_stops}).sprites.palette;
  CHECK(headings.front() == pure_red);
  CHECK(headings.back() == pure_red);
}

TEST_CASE("Legends match the recolored particles") {
  CHECK(drawing_with("crowd", {three_stops, "view.markers=false"}).legend.at(0).color == pure_red);
  const Drawing silk = drawing_with("silk", {three_stops, "view.vorticity=true"});
  CHECK(silk.legend.at(0).color == pure_blue);
  CHECK(silk.legend.at(1).color == pure_red);
}

TEST_CASE("A palette overrides the species' colors without losing them") {
  Simulation simulation(
      scene_of("life", {"matrix=[[0,0],[0,0]]", R"(colors=["#111111","#222222"])", three_stops}),
      {});
  const ModelInfo& info = simulation.model().info();
  const auto check_colors = [&](const std::vector<Color>& expected) {
    const std::shared_ptr<const Frame> frame = simulation.frame();
    CHECK(frame->drawing.sprites.palette == expected);
    CHECK(species_of(info).shown_colors(frame->params) == expected);
  };
  check_colors({pure_red, pure_green});
  simulation.apply(SetParams{{recolored(info, simulation.frame()->params, 0, pure_blue)}});
  check_colors({pure_blue, pure_green});
  simulation.apply(SetParams{{{"view.palette[1]", "#FF0000"}}});
  check_colors({pure_blue, pure_red});
  simulation.apply(SetParams{{{palette_key, own_palette}}});
  check_colors({{17, 17, 17}, {34, 34, 34}});
}

TEST_CASE("A preset and its events set the palette") {
  const Scene scene = parse_preset(R"({"model": "lar", "params": {"count": 10},
      "view": {"palette": ["#ff0000"]}, "events": [{"step": 2, "set": {"view.palette": "Ember"}}]})");
  Simulation simulation(parse_preset(preset_text(scene)), {});
  CHECK(simulation.frame()->drawing.sprites.palette.back() == pure_red);
  advance(simulation, 3);
  CHECK(simulation.frame()->drawing.sprites.palette.back() == palette_of("ember")->stops.back());
}

TEST_CASE("A wrong palette is refused with what would be right") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"view.palette=embers", "must be one of own, ember,"},
      {"view.palette=3", "or a list like"},
      {"view.palette=[#FF0000]", "or a list like"},
      {"view.palette=[]", "must be a list of 1 to 256"},
      {R"(view.palette=["#FF0000","red"])", "view.palette[1] is \"red\", but must be a color"},
      {"view.palette[0]=#FF0000", "view.palette is \"own\", and not a list"}};
  for (const auto& [setting, message] : cases)
    CHECK_THROWS_WITH(scene_of("lar", {setting}), mentions(message));
}

}  // namespace motes::test

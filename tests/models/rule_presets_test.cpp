#include <cmath>
#include <numeric>

#include "models/rule/rule.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

// The expected figures come from a separate evaluator of the language, in double precision and with
// other random numbers. It ran smaller worlds than the built-in ones, of the same density.
namespace motes::test {
namespace {

using Settings = std::vector<std::string>;

Settings sized(int count, int width, int height) {
  return {"count=" + std::to_string(count), "world_width=" + std::to_string(width),
          "world_height=" + std::to_string(height)};
}

Settings with_setting(Settings settings, const std::string& setting) {
  settings.push_back(setting);
  return settings;
}

/// One rule, run with several seeds side by side.
class Ensemble {
 public:
  Ensemble(const std::string& name, const Settings& settings, std::uint64_t seeds) {
    for (std::uint64_t seed = 1; seed <= seeds; ++seed)
      runs_.push_back(
          std::make_unique<Simulation>(scene_of("rule/" + name, settings, seed), EngineOptions{}));
  }

  Ensemble& at(int step) {
    for (const auto& run : runs_) advance(*run, step - step_);
    step_ = step;
    return *this;
  }

  double mean(const std::string& key) const {
    double sum = 0;
    for (const auto& run : runs_) sum += measured(*run, key);
    return sum / static_cast<double>(runs_.size());
  }

  /// The evaluator's three seeds spanned `figures`, rounded to `digit`. Three samples span 1.69
  /// standard deviations on average, and the two means must agree within three standard errors.
  void check(const std::string& key, Range figures, double digit = 0.01) const {
    INFO(key << " at step " << step_);
    const double deviation = (figures.max - figures.min + digit) / 1.69;
    const double error = deviation * std::sqrt(1.0 / 3 + 1 / static_cast<double>(runs_.size()));
    CHECK_THAT(mean(key), near(std::midpoint(figures.min, figures.max), 3 * error));
  }

 private:
  std::vector<std::unique_ptr<Simulation>> runs_;
  int step_ = 0;
};

/// The mean of `count` random unit vectors is longer than this once in 8,000 times.
double chance_order(int count) { return 3 / std::sqrt(count); }

}  // namespace

// A changed slider is tried with one seed, and only for as long as its figure needs to settle.

TEST_CASE("Active discs jam, unless they turn quickly") {
  const Settings size = sized(1500, 45, 45);
  Ensemble("active", size, 2).at(1500).check("jammed", {0.24, 0.38});
  CHECK(Ensemble("active", with_setting(size, "turning=0.02"), 1).at(200).mean("jammed") < 0.03);
}

TEST_CASE("Argon takes the bath's temperature, and condenses when it is cold") {
  const Settings size = sized(900, 55, 55);
  Ensemble cold("argon", size, 2);
  cold.at(1500).check("kinetic", {0.30, 0.31});
  cold.check("potential", {-2.40, -2.33});
  // The kinetic energy of 900 atoms varies by a thirtieth.
  Ensemble hot("argon", with_setting(size, "temperature=1"), 1);
  CHECK_THAT(hot.at(300).mean("kinetic"), near(1, 0.1));
  CHECK_THAT(hot.mean("potential"), near(-0.86, 0.1));
}

TEST_CASE("Boids flock, but not without alignment") {
  const Settings size = sized(1500, 60, 60);
  Ensemble flocks("boids", size, 3);
  flocks.at(1500).check("order", {0.82, 0.98});
  flocks.check("company", {23, 26}, 1);
  Ensemble loners("boids", with_setting(size, "alignment=0"), 1);
  CHECK(loners.at(500).mean("order") < chance_order(1500));
  CHECK_THAT(loners.mean("company"), near(6, 1));
}

TEST_CASE("The epidemic reaches nearly all, unless it is too little contagious") {
  const Settings size = sized(4000, 60, 60);
  Ensemble outbreak("epidemic", size, 3);
  outbreak.at(600).check("sick", {0.10, 0.14});
  outbreak.at(1500).check("reached", {0.98, 0.99});
  Ensemble mild("epidemic", with_setting(size, "contagion=0.002"), 1);
  CHECK(mild.at(600).mean("reached") < 0.02);
}

TEST_CASE("Fireflies agree with their neighbors but not with all, and only if coupled") {
  const Settings size = sized(4000, 40, 40);
  Ensemble coupled("fireflies", size, 2);
  coupled.at(1500).check("local_order", {0.97, 0.97});
  coupled.check("order", {0.21, 0.32});
  Ensemble free("fireflies", with_setting(size, "coupling=0"), 1);
  CHECK(std::abs(free.at(50).mean("local_order")) < chance_order(4000));
  CHECK(free.mean("order") < chance_order(4000));
}

TEST_CASE("The galaxy's arms stir it and keep its spin, and a heavy halo calms it") {
  Ensemble galaxy("galaxy", {"count=1200"}, 2);
  const double spin = galaxy.mean("spin");
  galaxy.at(600).check("stirred", {0.21, 0.23});
  CHECK_THAT(galaxy.mean("spin") / spin, near(1, 1e-3));
  Ensemble("galaxy", {"count=1200", "halo=0.1"}, 1).at(600).check("stirred", {0.04, 0.04});
}

TEST_CASE("Lenia's particles find the field that they seek") {
  Ensemble("lenia", {"count=200"}, 3).at(1500).check("growth", {0.89, 0.95});
}

TEST_CASE("The rule of particle life forms cells") {
  Ensemble("life", sized(2250, 15, 15), 2).at(1500).check("company", {34, 36}, 1);
}

TEST_CASE("Lorenz's starts spread over both wings, or settle when the heating is low") {
  Ensemble chaos("lorenz", {"count=4000"}, 2);
  chaos.at(2500).check("mean_z", {23.4, 23.8}, 0.1);
  chaos.check("right_wing", {0.49, 0.51});
  // The fixed points lie at z = rho - 1.
  CHECK_THAT(Ensemble("lorenz", {"count=100", "rho=15"}, 1).at(2500).mean("mean_z"),
             near(14, 1e-3));
}

TEST_CASE("The mill forms, at the speed where drive and drag balance") {
  Ensemble mill("mill", {"count=200"}, 3);
  mill.at(1500).check("milling", {0.94, 0.98});
  mill.check("speed", {1.71, 1.75});
}

TEST_CASE("Primordial cells grow, but not if particles ignore their neighbors") {
  const Settings size = sized(4000, 210, 210);
  Ensemble("primordial", size, 2).at(1500).check("in_cells", {0.36, 0.52});
  CHECK(Ensemble("primordial", with_setting(size, "beta=0"), 1).at(100).mean("in_cells") < 0.01);
}

TEST_CASE("Swarmalators form a rainbow, or one disc if their phases pull together") {
  Ensemble slices("swarmalators", {"count=400"}, 2);
  slices.at(1500).check("rainbow", {0.99, 0.99});
  slices.check("radius", {1.13, 1.13});
  Ensemble ring("swarmalators", {"count=400", "sync=0"}, 1);
  ring.at(600).check("rainbow", {1, 1});
  ring.check("radius", {1.14, 1.14});
  Ensemble disc("swarmalators", {"count=400", "sync=1"}, 1);
  CHECK(disc.at(300).mean("rainbow") < chance_order(400));
  disc.check("radius", {0.39, 0.39});
}

TEST_CASE("Vicsek's particles order themselves, unless the noise is high") {
  const Settings size = sized(4000, 32, 32);
  Ensemble("vicsek", size, 2).at(1500).check("order", {0.86, 0.91});
  // Neighbors still agree a little, so there are fewer independent headings than particles.
  CHECK(Ensemble("vicsek", with_setting(size, "noise=0.8"), 1).at(200).mean("order") <
        chance_order(4000 / 4));
}

TEST_CASE("Water falls and levels out without being squeezed") {
  Ensemble water("water", sized(1250, 40, 24), 2);
  water.at(200).check("height", {3.82, 3.83});
  water.at(1500).check("height", {2.23, 2.25});
  water.check("squeeze", {1, 1});
}

TEST_CASE("No coin is lost, and wealth becomes exponential") {
  Ensemble game("coins", with_setting(sized(1000, 32, 32), "purse=5"), 3);
  CHECK(game.at(1).mean("gini") == 0);
  CHECK_THAT(game.at(800).mean("wealth"), near(5, 1e-5));
  // In whole coins the distribution is geometric. With a mean of m, its Gini index is
  // (1 + m) / (1 + 2 m), and the share below the mean is 1 - (m / (1 + m))^m. Among 3,000 players,
  // either has a standard error below 0.01.
  CHECK_THAT(game.mean("gini"), near(6.0 / 11, 0.03));
  CHECK_THAT(game.mean("poor"), near(1 - std::pow(5.0 / 6, 5), 0.03));
}

TEST_CASE("A wolf catches the nearer of two sheep") {
  // x, y, vx, vy, species and hunger.
  const Rows meadow{{0, 0, 0, 0, 2, 0}, {0, 1.5, 0, 0, 1, 0}, {-2, 0, 0, 0, 1, 0}};
  Simulation simulation(with_particles(scene_of("rule/wolves", {"stamina=300"}), meadow), {});
  advance(simulation, 1);
  const std::vector<double> wolf = rows_of(simulation, 5)[0];
  CHECK(wolf[2] == 0);
  CHECK(wolf[3] > 0);
  advance(simulation, 100);
  CHECK(rows_of(simulation, 5)[1][4] == 2);
  CHECK(rows_of(simulation, 5)[2][4] == 1);
}

TEST_CASE("Wolves starve without sheep") {
  Simulation simulation(
      with_particles(scene_of("rule/wolves", {"stamina=30"}), {{0, 0, 0, 0, 2, 0}}), {});
  advance(simulation, 30);
  CHECK(measured(simulation, "wolf_share") == 1);
  advance(simulation, 1);
  CHECK(measured(simulation, "wolf_share") == 0);
}

TEST_CASE("The flow whirls around the mouse, and draws in while the button is held") {
  const Scene scene =
      with_particles(scene_of("rule/flow", {"speed=0", "renewal=0", "whirl=0.25"}), {{16, 5}});
  for (const bool held : {false, true}) {
    Simulation simulation(scene, {});
    simulation.apply(
        HoldBrush{Brush{.tool = held ? rule::pointer_tool : rule::hover_tool, .at = {10, 5}}});
    advance(simulation, 1);
    // The particle is one whirl's width to the right of the mouse.
    const std::vector<double> particle = rows_of(simulation, 4)[0];
    CHECK_THAT(particle[2], near(held ? -0.3 * std::exp(-0.5) : 0, 1e-6));
    CHECK_THAT(particle[3], near(-0.5 * std::exp(-0.5), 1e-6));
  }
}

}  // namespace motes::test

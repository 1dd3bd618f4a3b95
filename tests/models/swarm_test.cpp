#include <set>

#include "models/swarm/swarm.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test::swarm_tests {

using Move = std::pair<int, int>;
using Moves = std::set<Move>;
using Settings = std::vector<std::string>;
using swarm::Rule;

/// Boids are rows of x, y, vx, vy and species; the velocity gives the heading.
Simulation flock(const Rows& boids, const Settings& settings = {}, std::uint64_t seed = 1) {
  return {with_particles(scene_of("swarm", settings, seed), boids), {.threads = 1}};
}

double first_boids(const Simulation& simulation, std::size_t column) {
  return rows_of(simulation, column + 1)[0][column];
}

Move last_move(const Simulation& simulation) {
  return {static_cast<int>(first_boids(simulation, 2)),
          static_cast<int>(first_boids(simulation, 3))};
}

/// Every first move of the first boid over many seeds, and every rule that decided one.
std::pair<Moves, std::set<Rule>> outcomes(const Rows& boids, const Settings& settings = {},
                                          const std::optional<Brush>& brush = {}) {
  std::pair<Moves, std::set<Rule>> all;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Simulation simulation = flock(boids, settings, seed);
    simulation.apply(HoldBrush{brush});
    simulation.step();
    all.first.insert(last_move(simulation));
    all.second.insert(static_cast<Rule>(first_boids(simulation, swarm::columns::rule)));
  }
  return all;
}

auto by(Rule rule, const Moves& moves) { return std::pair(moves, std::set{rule}); }

TEST_CASE(
    "A boid separates only within the separation distance, in a sparse field and a dense one") {
  const Rows pair{{500, 300, 1, 0}, {504, 300, 0, 1}};
  CHECK(outcomes(pair, {"separation_distance=4"}).second.contains(Rule::separation));
  CHECK(outcomes(pair, {"separation_distance=3"}).second == std::set{Rule::cohesion});

  // Boids far from the first make the field dense enough to be searched by cell. The one at (3, 3)
  // is within 3 cells in x and y, though the one at (4, 0) is nearer.
  Rows dense{{15, 15, 1, 0}, {19, 15, 1, 0}, {18, 18, 1, 1}};
  for (int x = 0; x < 40; ++x) {
    for (int y = 32; y < 40; ++y) dense.push_back({1.0 * x, 1.0 * y, 1, 0});
  }
  const auto moves_in = [&](const char* width) {
    return outcomes(dense, {"separation_distance=3", width, "world_height=40"});
  };
  CHECK(moves_in("world_width=40").second.contains(Rule::separation));
  CHECK(moves_in("world_width=40") == moves_in("world_width=400"));
}

TEST_CASE("A dense swarm, which looks its neighbors up by cell, keeps the released hashes") {
  const auto hash_in = [](std::vector<std::string> settings) {
    settings.emplace_back("variable_speed=true");
    return hash_after(scene_of("swarm", settings), 200);
  };
  CHECK(hash_in({"world_width=40", "world_height=30", "count=200"}) == 0x6beb5353d310b5ccU);
  CHECK(hash_in({"world_width=11", "world_height=11", "count=20", "margin_stop=false"}) ==
        0x355b9ac10b4f9327U);
  CHECK(hash_in({"world_width=60", "world_height=50", "count=376", "margin_stop=false"}) ==
        0x4cbef5335b5c08c0U);
}

TEST_CASE("A large swarm, whose strips move at the same time, keeps the released hashes") {
  const auto hash_in = [](Settings settings, int threads) {
    settings.insert(settings.end(), {"count=9000", "world_width=400", "world_height=700"});
    return hash_after(scene_of("swarm", settings), 40, {.threads = threads});
  };
  CHECK(hash_in({"margin_stop=false", "variable_speed=true"}, 3) == 0xc2999f4b298ecc14U);
  CHECK(hash_in({"margin_stop=true", "variable_speed=false"}, 1) == 0x214aaa05ce0c5954U);
}

TEST_CASE("A boid that sees nobody keeps its heading") {
  CHECK(outcomes({{500, 300, 1, 1}}) == by(Rule::persistence, {{1, 1}}));
  // Behind it, and too far ahead.
  CHECK(outcomes({{500, 300, 1, 0}, {480, 300, 1, 0}, {701, 300, 1, 0}}) ==
        by(Rule::persistence, {{1, 0}}));
  // So does one in the very center of its group.
  CHECK(outcomes({{500, 300, 0, 1}, {480, 300, 1, 0}, {520, 300, 1, 0}}, {"view_angle=360"}) ==
        by(Rule::persistence, {{0, 1}}));
}

TEST_CASE("Cohesion outranks persistence, and follows the nearest boids in view") {
  const Rows boids{{500, 300, 1, 0}, {530, 330, 1, 0}, {540, 260, 1, 0}, {480, 300, 1, 0}};
  CHECK(outcomes(boids, {"neighbors=1"}) == by(Rule::cohesion, {{1, 1}}));
  CHECK(outcomes(boids, {"neighbors=1", "view_angle=360"}) == by(Rule::cohesion, {{-1, 0}}));
  // Of two equally near, the lower id counts.
  CHECK(outcomes({{500, 300, 1, 0}, {530, 270, 1, 0}, {530, 330, 1, 0}}, {"neighbors=1"}) ==
        by(Rule::cohesion, {{1, -1}}));
}

TEST_CASE("A wish between two directions is rounded at random, in proportion") {
  int diagonal = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Simulation simulation = flock({{500, 300, 1, 0}, {600, 320, 1, 0}}, {}, seed);
    simulation.step();
    diagonal += last_move(simulation).second;
  }
  CHECK_THAT(diagonal / 400.0, near(11.31 / 45, 0.07));
}

TEST_CASE("With the gradient a boid aims ahead of its group, unless the headings cancel") {
  CHECK(outcomes({{500, 300, 1, 0}, {550, 300, 0, 1}}, {"gradient=true"}) ==
        by(Rule::alignment, {{1, 1}}));
  CHECK(outcomes({{500, 300, 1, 0}, {550, 300, 1, 1}, {570, 300, -1, -1}}, {"gradient=true"}) ==
        by(Rule::cohesion, {{1, 0}}));
}

TEST_CASE("Separation outranks cohesion, and flees the other's next cell") {
  // Whichever moves first, the other ends up to the right and no more than a cell higher or lower.
  const auto [moves, rules] = outcomes({{500, 300, 1, 0}, {504, 300, 1, 0}});
  CHECK(moves == Moves{{-1, 1}, {-1, -1}});
  CHECK(rules == std::set{Rule::separation});
  // The other heads up, so only going down ends farthest from it, unless it has turned already.
  int down = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Simulation simulation = flock({{500, 300, 1, 0}, {505, 300, 0, 1}}, {}, seed);
    simulation.step();
    down += last_move(simulation) == Move{-1, -1} ? 1 : 0;
    REQUIRE(last_move(simulation) != Move{-1, 1});
  }
  CHECK_THAT(down, between(70, 130));
  CHECK(outcomes({{500, 300, 1, 0}, {507, 300, 1, 0}}) == by(Rule::cohesion, {{1, 0}}));
}

TEST_CASE("The boundary outranks separation, and a torus has none") {
  CHECK(outcomes({{9, 300, -1, 0}}) == by(Rule::boundary, {{1, 1}, {1, -1}}));
  CHECK(outcomes({{10, 300, -1, 0}}) == by(Rule::persistence, {{-1, 0}}));
  CHECK(outcomes({{995, 695, 1, 0}}) == by(Rule::boundary, {{-1, -1}}));
  CHECK(outcomes({{2, 300, -1, 0}, {5, 302, 1, 1}}) == by(Rule::boundary, {{1, -1}}));
  Simulation torus = flock({{0, 0, -1, -1}}, {"margin_stop=false"});
  torus.step();
  CHECK(rows_of(torus, 4) == Rows{{999, 699, -1, -1}});
}

TEST_CASE("Standstill outranks all: in a full field nobody moves, and all show green") {
  Simulation simulation(scene_of("swarm", {"count=144", "world_width=12", "world_height=12"}), {});
  const Rows before = rows_of(simulation, 4);
  advance(simulation, 3);
  CHECK(rows_of(simulation, 4) == before);
  CHECK(first_boids(simulation, swarm::columns::rule) == static_cast<double>(Rule::standstill));
  CHECK(measured(simulation, "collision_share") == 1);
}

TEST_CASE("A boid hurries if crowded, with free sight, or after a hurrying group") {
  const Settings variable{"variable_speed=true"};
  CHECK(outcomes({{500, 300, 1, 0}, {521, 300, 1, 0}}, variable).first == Moves{{2, 0}});
  CHECK(outcomes({{500, 300, 1, 0}, {520, 300, 1, 0}}, variable).first == Moves{{1, 0}});
  // The other boid is at most 2 away, or has fled to 4.
  const Moves crowded = outcomes({{500, 300, 1, 0}, {502, 300, 0, 1}}, variable).first;
  CHECK(crowded.contains({-2, -2}));

  // The leader has free sight. Its watcher copies it, but does not pass the hurry on.
  Simulation file = flock({{470, 300, 1, 0}, {485, 300, 1, 0}, {500, 300, 1, 0}},
                          {"variable_speed=true", "neighbors=1"});
  for (const std::vector<double>& speeds : {std::vector<double>{1, 1, 2}, {1, 2, 2}, {1, 2, 2}}) {
    file.step();
    const Rows rows = rows_of(file, 3);
    CHECK(std::vector{rows[0][2], rows[1][2], rows[2][2]} == speeds);
  }
}

TEST_CASE("A hurrying boid that the boundary turned does not turn back") {
  CHECK(outcomes({{500, 690, 0, 1}}, {"variable_speed=true"}).first == Moves{{-2, -2}, {2, -2}});
}

TEST_CASE("The pointer repels, and leads the manipulators") {
  const Brush repel{.tool = "repel", .at = {520, 320}, .radius = 50, .strength = 2};
  CHECK(outcomes({{500, 300, 1, 0}}, {}, repel) == by(Rule::pointer, {{-1, -1}}));
  CHECK(outcomes({{400, 300, 1, 0}}, {}, repel) == by(Rule::persistence, {{1, 0}}));

  const Brush lead{.tool = "attract", .at = {500, 600}, .radius = 50, .strength = 2};
  const Settings even{"manipulator_bias=1"};
  CHECK(outcomes({{500, 300, 1, 0, 1}, {550, 300, 1, 0, 0}}, even, lead) ==
        by(Rule::manipulation, {{1, 1}}));
  CHECK(outcomes({{500, 300, 1, 0, 0}, {550, 300, 1, 0, 1}}, even, lead) ==
        by(Rule::cohesion, {{1, 0}}));
  CHECK(outcomes({{500, 580, 1, 0, 0}}, even, lead) == by(Rule::manipulation, {{0, 1}}));
}

TEST_CASE("Boids never share a cell or leave the field, whatever is done to them") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed, "swarms");
    const int width = 5 + random.below(40);
    const int height = 5 + random.below(40);
    const auto any_count = [&] { return random.below(width * height + 1); };
    Scene scene = scene_of("swarm", {"variable_speed=true", "gradient=true"}, seed);
    scene.params.set(std::vector<Change>{{"world_width", width},
                                         {"world_height", height},
                                         {"count", any_count()},
                                         {"margin_stop", seed % 2 == 0}});
    Simulation simulation(scene, {.threads = 1});
    for (int step = 0; step < 30; ++step) {
      const Brush brush{.tool = scene.model->info().tools[step % 5].key,
                        .at = {random.between(-5, 50), random.between(-5, 50)},
                        .begins = true,
                        .radius = 12,
                        .strength = 9};
      simulation.apply(Dab{brush});
      if (step == 17) simulation.apply(SetParams{{{"count", any_count()}}});
      simulation.step();
      std::set<std::vector<double>> cells;
      for (const auto& cell : rows_of(simulation, 2)) {
        if (cell[0] >= 0 && cell[0] < width && cell[1] >= 0 && cell[1] < height) cells.insert(cell);
      }
      CAPTURE(seed, step);
      REQUIRE(static_cast<double>(cells.size()) == simulation.world().params["count"].number());
    }
  }
}

TEST_CASE("Inspecting a boid names its rule, draws its path, and changes no bit") {
  const Rows boids{{500, 300, 1, 0}, {600, 300, 1, 0}};
  Simulation search_area = flock(boids);
  Simulation unwatched = flock(boids);
  search_area.apply(Dab{{.tool = "inspect", .at = {502, 301}, .begins = true, .radius = 20}});
  advance(search_area, 20);
  advance(unwatched, 20);
  CHECK(hash_of(search_area) == hash_of(unwatched));
  const Drawing drawing = search_area.frame()->drawing;
  CHECK_THAT(drawing.captions.at(0), mentions("Boid 0 has 1 of 7"));
  CHECK_THAT(drawing.captions.at(1), mentions("cohesion"));
  CHECK(std::any_of(drawing.below.begin(), drawing.below.end(), [](const Mark& mark) {
    return mark.from == Vec3{501, 300};
  }));
}

TEST_CASE("Each swarm display adds marks and explains them") {
  const Drawing plain = Simulation(scene_of("swarm", {"count=3000"}), {}).frame()->drawing;
  for (const char* display :
       {"view.headings=true", "view.sight_lines=true", "view.link_counts=true",
        "view.group_centers=dots", "view.group_centers=squares", "view.needles=true",
        "view.collisions=true", "view.path=true", "manipulator_share=0.1"}) {
    Simulation simulation(
        scene_of("swarm", {"count=3000", "world_width=150", "world_height=150", display}), {});
    simulation.step();
    const Drawing drawing = simulation.frame()->drawing;
    CAPTURE(display);
    CHECK(drawing.below.size() + drawing.above.size() > plain.below.size() + plain.above.size());
    CHECK(drawing.legend.size() > plain.legend.size());
  }
}

TEST_CASE("A swarm that does not fit its field is refused") {
  CHECK_THROWS_WITH(scene_of("swarm", {"count=700001"}).check(), mentions("only 700,000 cells"));
  CHECK_THROWS_WITH(flock({{5, 5}, {5.2, 4.9}}),
                    mentions("particle 1 at (5.2, 4.9) shares its cell"));
  CHECK_THROWS_WITH(flock({{1000, 5}}), mentions("x must be from 0 to 999"));
  CHECK_THROWS_WITH(flock({{5, 5, 0, 0, 2}}), mentions("has species 2"));
}

}  // namespace motes::test::swarm_tests

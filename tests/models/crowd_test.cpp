#include <set>

#include "models/crowd/crowd.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test::crowd_tests {

using Move = std::pair<int, int>;
using Settings = std::vector<std::string>;
using crowd::State;

/// A field of 41 x 60 one-cell bodies that nobody enters, with a corridor in column 20.
Simulation hall(const Rows& walkers, const Settings& settings = {}, std::uint64_t seed = 1) {
  Settings all{"world_width=41", "world_height=60", "body_size=1",
               R"(groups=[{"size":0,"entrance":[0,40],"corridor":[20,20]}])"};
  all.insert(all.end(), settings.begin(), settings.end());
  return {with_particles(scene_of("crowd", all, seed), walkers), {.threads = 1}};
}

/// A walker straight below the corridor, and others on the cells at the given steps from it.
Rows hemmed_in(const std::vector<Move>& blocked) {
  Rows walkers{{20, 10}};
  for (const auto& [x, y] : blocked) walkers.push_back({20.0 + x, 10.0 + y});
  return walkers;
}

/// The same with single cells of wall, which do not walk on.
std::string walls_at(const std::vector<Move>& blocked) {
  std::string walls;
  for (const auto& [x, y] : blocked) {
    const std::string point = "[" + std::to_string(20 + x) + "," + std::to_string(10 + y) + "]";
    walls.append(walls.empty() ? "" : ",")
        .append(R"({"width":1,"from":)")
        .append(point)
        .append(R"(,"to":)")
        .append(point)
        .append("}");
  }
  return "walls=[" + walls + "]";
}

double value_in_column(const Simulation& simulation, std::size_t column, std::size_t walker = 0) {
  return rows_of(simulation, column + 1).at(walker)[column];
}

Move last_move(const Simulation& simulation) {
  return {static_cast<int>(value_in_column(simulation, 2)),
          static_cast<int>(value_in_column(simulation, 3))};
}

State state_of(const Simulation& simulation, std::size_t walker = 0) {
  return static_cast<State>(value_in_column(simulation, crowd::columns::state, walker));
}

/// The first walker's moves over many seeds, where no rival took its cell.
std::set<Move> first_moves(const Rows& walkers, const Settings& settings, State expected) {
  std::set<Move> moves;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Simulation simulation = hall(walkers, settings, seed);
    simulation.step();
    REQUIRE(state_of(simulation) == expected);
    if (last_move(simulation) != Move{} || expected == State::waiting)
      moves.insert(last_move(simulation));
  }
  return moves;
}

constexpr std::array<Move, 8> order{
    {{0, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {0, -1}}};

std::vector<Move> first_of_order(std::ptrdiff_t count) {
  return {order.begin(), order.begin() + count};
}

TEST_CASE("A walker tries ahead, right, left, 90 right, 90 left, and then backward") {
  for (int blocked = 0; blocked < 8; ++blocked) {
    CAPTURE(blocked);
    CHECK(first_moves(hemmed_in(first_of_order(blocked)), {"backward=at_once"},
                      blocked == 0 ? State::free : State::evading) == std::set{order.at(blocked)});
  }
  const std::set<Move> stays{{0, 0}};
  CHECK(first_moves(hemmed_in(first_of_order(8)), {"backward=at_once"}, State::waiting) == stays);
  CHECK(first_moves(hemmed_in(first_of_order(5)), {"backward=never"}, State::waiting) == stays);
  CHECK(first_moves(hemmed_in(first_of_order(5)), {"backward=after_wait"}, State::waiting) ==
        stays);
  CHECK(first_moves(hemmed_in({{0, 1}}), {"first_side=random"}, State::evading) ==
        std::set<Move>{{1, 1}, {-1, 1}});
}

TEST_CASE("The goal step takes the smaller axis in proportion") {
  int sideways = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Simulation simulation = hall({{10, 16}}, {}, seed);  // The aim is (20, 56).
    simulation.step();
    REQUIRE(last_move(simulation).second == 1);
    sideways += last_move(simulation).first;
  }
  CHECK_THAT(sideways / 400.0, near(10.0 / 40, 0.07));
  const Settings wide{R"(groups=[{"size":0,"entrance":[0,40],"corridor":[0,40]}])"};
  CHECK(first_moves({{3, 54}}, wide, State::free) == std::set<Move>{{0, 1}});
  CHECK(first_moves({{3, 53}}, wide, State::free).size() > 1);
}

/// A walker at the shut gate in its one-cell corridor, where only the way back is free.
Simulation at_the_gate(const char* backward, std::uint64_t seed) {
  return hall({{20, 58}}, {"gate_closed=true", "max_wait=4", backward}, seed);
}

TEST_CASE("A wait lasts 1 to max_wait steps, outranks a free way, and freezes the indicator") {
  std::set<int> waits;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Simulation simulation = at_the_gate("backward=never", seed);
    simulation.step();
    simulation.apply(SetParams{{{"gate_closed", false}}});
    int wait = 0;
    for (simulation.step(); state_of(simulation) == State::waiting; simulation.step()) {
      REQUIRE(value_in_column(simulation, crowd::columns::heading) == lattice::up);
      REQUIRE(++wait < 100);
    }
    waits.insert(wait);
  }
  CHECK(waits == std::set{1, 2, 3, 4});
}

TEST_CASE("A retreat lasts up to 3 bodies and outranks a free way; after_wait waits first") {
  for (const bool at_once : {true, false}) {
    std::set<int> retreats;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      Simulation simulation =
          at_the_gate(at_once ? "backward=at_once" : "backward=after_wait", seed);
      simulation.step();
      REQUIRE(state_of(simulation) == (at_once ? State::evading : State::waiting));
      for (int i = 0; i < 5 && state_of(simulation) == State::waiting; ++i) simulation.step();
      int retreat = 0;
      for (; last_move(simulation) == Move{0, -1}; simulation.step()) ++retreat;
      retreats.insert(retreat);
    }
    CHECK(retreats == std::set{1, 2, 3});
  }
}

TEST_CASE("Of two who want one cell, either may get it; at the measured pace often neither") {
  for (const bool is_measured : {false, true}) {
    std::array<int, 3> winners{};
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
      Simulation simulation =
          hall({{19, 56}, {21, 56}}, {is_measured ? "pace=measured" : "pace=lattice"}, seed);
      simulation.step();
      const std::size_t winner = value_in_column(simulation, 0, 0) == 20
                                     ? 0
                                     : (value_in_column(simulation, 0, 1) == 20 ? 1 : 2);
      ++winners.at(winner);
      if (!is_measured) REQUIRE(state_of(simulation, 1 - winner) == State::evading);
    }
    CHECK_THAT(winners[0] - winners[1], near(0, 50));
    // Each sees one in ten cells ahead taken, and so acts with probability 0.933.
    CHECK_THAT(winners[2] / 300.0, near(is_measured ? 0.7 * 0.933 * 0.933 : 0, 0.09));
  }
}

TEST_CASE("At the measured pace a walker acts as often as Weidmann's curve says") {
  // Three in the ten cells ahead are 1.875 a square meter; those behind do not count.
  const double expected = 1 - std::exp(-1.913 * (1 / 1.875 - 1 / 5.4));
  int acted = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Simulation simulation =
        hall(hemmed_in({{-2, 2}, {0, 2}, {2, 2}, {0, -2}, {2, -2}}), {"pace=measured"}, seed);
    simulation.step();
    acted += last_move(simulation).second;
  }
  CHECK_THAT(acted / 400.0, near(expected, 0.08));
}

TEST_CASE("A diagonal step cuts no wall's corner") {
  // The walker ahead blocks the goal, and the wall on the right bars 45 degrees right.
  CHECK(first_moves(hemmed_in({{0, 1}}), {walls_at({{1, 0}})}, State::evading) ==
        std::set<Move>{{-1, 1}});
}

TEST_CASE("Walkers go around the pointer, and leave it if it lands on them") {
  const Brush pointer{.tool = "repel", .at = {20, 25}, .radius = 6};
  Simulation simulation = hall({{20, 10}, {22, 24}});
  simulation.apply(HoldBrush{pointer});
  for (int step = 0; step < 100; ++step) {
    simulation.step();
    if (step < 5) continue;
    for (const auto& at : rows_of(simulation, 2))
      REQUIRE(std::hypot(at[0] - 20, at[1] - 25) >= 5.5);
  }
  CHECK(measured(simulation, "left") == 2);
}

TEST_CASE("A group comes in at its entrance, at its rate, from its start, until it is complete") {
  Simulation simulation(
      scene_of("crowd", {R"(groups=[{"size":40,"inflow":25,"start":30,"entrance":[100,199]}])"}),
      {});
  advance(simulation, 30);
  CHECK(measured(simulation, "entered") == 0);
  for (int step = 0; step < 30; ++step) {
    simulation.step();
    for (const auto& at : rows_of(simulation, 2)) {
      if (at[1] == 0) REQUIRE_THAT(at[0], between(100, 199));
    }
  }
  CHECK(measured(simulation, "entered") == 25);
  advance(simulation, 500);
  CHECK(measured(simulation, "left") == 40);
}

TEST_CASE("A floor plan that cannot work is refused") {
  const auto check = [](const std::string& setting) { scene_of("crowd", {setting}).check(); };
  CHECK_THROWS_WITH(check(R"(groups=[{"entrance":[400,480]}])"),
                    mentions("groups[0].entrance is [400, 480], outside the field"));
  CHECK_THROWS_WITH(check(R"(groups=[{},{"corridor":[-1,20]}])"), mentions("groups[1].corridor"));
  CHECK_THROWS_WITH(check(R"(groups=[{"corridor":[30,20]}])"), mentions("runs backward"));
  CHECK_THROWS_WITH(check(R"(walls=[{"from":[0,90],"to":[479,250],"width":1}])"),
                    mentions("walled off"));
  CHECK_NOTHROW(check(R"(walls=[{"from":[0,90],"to":[478,250],"width":1}])"));
  CHECK_THROWS_WITH(check("world_height=9"), mentions("top wall"));
  CHECK_THROWS_WITH(hall({{5, 5}, {7, 7}}, {"body_size=3"}), mentions("under 3 cells"));
  CHECK_THROWS_WITH(hall({{5, 59}}), mentions("stands in a wall"));
}

}  // namespace motes::test::crowd_tests

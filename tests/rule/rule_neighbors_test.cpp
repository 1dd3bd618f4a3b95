#include <cmath>
#include <numeric>

#include "support/catch.hpp"
#include "support/rules.hpp"

namespace motes::test {
namespace {

using Point = std::array<double, 3>;

/// Visits every pair in double precision, with the minimum image along axes whose period is not 0.
template <class Visit>
void for_each_neighbor(const Rows& rows, std::size_t own, std::size_t dimensions, Point period,
                       double reach, Visit visit) {
  for (std::size_t other = 0; other < rows.size(); ++other) {
    Point d{};
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
      d[axis] = rows[other][axis] - rows[own][axis];
      if (period[axis] > 0) d[axis] = std::remainder(d[axis], period[axis]);
    }
    const double r = std::hypot(d[0], d[1], d[2]);
    if (other != own && (reach == 0 || r < reach)) visit(other, d, r);
  }
}

/// Density first and then a force that needs it, with a pick and an average besides.
const std::string two_passes = R"(set count = 300
    set matrix = [[1, -2, 0.5], [0.25, 3, -1], [-0.5, 2, 1.5]]
    state density = 0
    state company = 0
    state force = 0 * pos
    state nearest = 0
    density = sum(1 / (1 + r))
    company = mean(other.species)
    excess = density - average(density)
    force = mean(e * matrix * other.excess + d)
    nearest = pick(other.id, r, other.species != species, -1))";

void check_two_passes(const Scene& scene, Point period, const EngineOptions& engine) {
  const std::size_t axes = scene.model->info().dimensions;
  const double reach = scene.params["reach"].number();
  Simulation simulation(scene, engine);
  const Rows start = rows_of(simulation, 2 * axes + 1);
  const auto species = [&](std::size_t row) { return static_cast<std::size_t>(start[row].back()); };
  std::vector<double> densities(start.size());
  for (std::size_t i = 0; i < start.size(); ++i)
    for_each_neighbor(start, i, axes, period, reach,
                      [&](auto, auto, double r) { densities[i] += 1 / (1 + r); });
  const double mean =
      std::accumulate(densities.begin(), densities.end(), 0.0) / static_cast<double>(start.size());

  Rows expected = start;
  for (std::size_t i = 0; i < start.size(); ++i) {
    double count = 0, company = 0, nearest = -1, least = 1e9;
    Point force{};
    for_each_neighbor(start, i, axes, period, reach, [&](std::size_t other, Point d, double r) {
      ++count;
      company += start[other].back();
      const double matrix = scene.params["matrix"][species(i)][species(other)].number();
      for (std::size_t axis = 0; axis < axes; ++axis)
        force[axis] += d[axis] / r * matrix * (densities[other] - mean) + d[axis];
      if (species(other) == species(i) || r >= least) return;
      least = r;
      nearest = static_cast<double>(other);
    });
    expected[i].insert(expected[i].end(), {densities[i], company / std::max(count, 1.0)});
    for (std::size_t axis = 0; axis < axes; ++axis)
      expected[i].push_back(force[axis] / std::max(count, 1.0));
    expected[i].push_back(nearest);
  }
  advance(simulation, 1);
  CHECK(largest_difference(rows_of(simulation, expected[0].size()), expected) < 2e-4);
}

std::vector<double> after_a_step(const std::string& text, const Rows& start,
                                 const std::string& column, const EngineOptions& engine) {
  Simulation simulation(with_particles(rule_scene(text), start), engine);
  advance(simulation, 1);
  return column_of(simulation, column);
}

}  // namespace

TEST_CASE("Sums, means, picks and averages match a plain loop in every kind of world") {
  struct Space {
    std::vector<std::string> settings;
    Point period;
  };
  const std::vector<Space> spaces{
      {{"world_width=9", "world_height=7"}, {9, 7, 0}},
      {{"world_width=1.5", "world_height=30"}, {1.5, 30, 0}},  // Narrower than two reaches.
      {{"world_width=9", "world_height=7", "boundary=bounce"}, {}},
      {{"world_width=9", "world_height=7", "boundary=open", "reach=0"}, {}},
      {{"dimensions=3", "world_width=5", "world_height=4", "world_depth=6"}, {5, 4, 6}},
      {{"dimensions=3", "world_width=6", "world_height=7", "world_depth=1.2"}, {6, 7, 1.2}},
      {{"dimensions=3", "world_width=5", "world_height=4", "world_depth=6", "boundary=open"}, {}}};
  for (const Space& space : spaces) {
    const Scene scene = rule_scene(two_passes, space.settings);
    for (const EngineOptions& engine : every_engine()) {
      INFO(name_of(engine) << " in space " << &space - spaces.data());
      check_two_passes(scene, space.period, engine);
    }
  }
}

TEST_CASE("Offsets reach across a wrapped corner, and a neighbor is closer than the reach") {
  const Rows start{{-19.75, -19.75}, {19.75, 19.875}, {0, 0}, {1, 0}};
  for (const EngineOptions& engine : every_engine()) {
    INFO(name_of(engine));
    CHECK(after_a_step("state s = 9\ns = sum(d.x + 100 * d.y)", start, "s", engine) ==
          std::vector<double>{-38, 38, 0, 0});
  }
}

TEST_CASE("From a neighbor at the very same place, only a term that is not finite is left out") {
  const std::string text =
      "state s = 0\ns = sum(1) + 10 * sum(1 / r) + 100 * sum(d / r^2).x + 1000 * sum(e).x";
  for (const EngineOptions& engine : every_engine()) {
    INFO(name_of(engine));
    CHECK(after_a_step(text, {{0, 0}, {0, 0}, {0.5, 0}}, "s", engine) ==
          std::vector<double>{1222, 1222, -2358});
  }
}

TEST_CASE("A pick breaks ties by id, skips keys that are no numbers, and falls back") {
  const std::string text = R"(state s = 0
      tie = pick(other.id, 5, 1, -1)
      real = pick(other.id, sqrt(other.id - 1.5), 1, -1)
      none = pick(d, r, 0, vec(7, 0)).x
      s = tie + 10 * real + 100 * none)";
  for (const EngineOptions& engine : every_engine()) {
    INFO(name_of(engine));
    CHECK(after_a_step(text, {{0.3, 0}, {0.2, 0}, {0.1, 0}, {9, 9}}, "s", engine) ==
          std::vector<double>{721, 720, 690, 689});
  }
}

TEST_CASE("All particles carry out each line together") {
  const std::string text = R"(set matrix = [[1, 2], [3, 4]]
      state s = id + 1
      s *= 10
      s += sum(other.s)
      species += 3.5
      s += 1000 * sum(other.s * 0 + matrix))";
  for (const EngineOptions& engine : every_engine()) {
    INFO(name_of(engine));
    CHECK(after_a_step(text, {{0, 0}, {0.5, 0}}, "s", engine) == std::vector<double>{3030, 2030});
  }
}

TEST_CASE("Both of a pair get one random number, so that no coin is lost") {
  const Scene scene = rule_scene(R"(set count = 500
      set world_width = 12
      set world_height = 12
      state coins = 3
      state balance = 0
      start vel = random_direction() / 10
      friend = pick(other.id, pair_random(), coins > 0, -1)
      coins += sum(other.friend == id) - (friend >= 0)
      balance = sum(sign(other.id - id) * floor(100 * pair_random())))");
  for (const EngineOptions& engine : every_engine()) {
    INFO(name_of(engine));
    Simulation simulation(scene, engine);
    advance(simulation, 20);
    const std::vector<double> coins = column_of(simulation, "coins");
    const std::vector<double> balances = column_of(simulation, "balance");
    CHECK(std::accumulate(coins.begin(), coins.end(), 0.0) == 1500);
    CHECK(*std::min_element(coins.begin(), coins.end()) == 0);
    CHECK(*std::max_element(coins.begin(), coins.end()) > 8);
    CHECK(std::accumulate(balances.begin(), balances.end(), 0.0) == 0);
    CHECK(*std::max_element(balances.begin(), balances.end()) > 100);
  }
}

TEST_CASE("After the last line a particle moves, and then the boundary applies") {
  const Rows start{{19, -19.5, 2, -1}};
  for (const Backend backend : {Backend::reference, Backend::cpu, Backend::gpu}) {
    const auto after = [&](const std::string& text) {
      Simulation simulation(with_particles(rule_scene(text), start), on(backend));
      advance(simulation, 1);
      return rows_of(simulation, 4)[0];
    };
    INFO(motes::name_of(backend));
    CHECK(after("") == std::vector<double>{-19, 19.5, 2, -1});
    CHECK(after("set boundary = bounce") == std::vector<double>{19, -19.5, -2, 1});
    CHECK(after("set boundary = open\nvel.y *= 2\npos.x -= 10") ==
          std::vector<double>{11, -21.5, 2, -2});
    CHECK(after("set boundary = open\nset substeps = 3\nvel.x = time") ==
          std::vector<double>{22, -22.5, 2, -1});
  }
}

TEST_CASE("A particle whose new state is not finite keeps its old one, and a notice says so") {
  const Scene scene =
      with_particles(rule_scene("state s = 5\ns += 1\nvel.x = 1 / (id - 1)"), {{0, 0}, {3, 3}});
  for (const Backend backend : {Backend::reference, Backend::cpu, Backend::gpu}) {
    INFO(motes::name_of(backend));
    Simulation simulation(scene, on(backend));
    CHECK(simulation.model().advise(simulation.world()).empty());
    advance(simulation, 1);
    CHECK(rows_of(simulation, 6) == Rows{{-1, 0, -1, 0, 0, 6}, {3, 3, 0, 0, 0, 5}});
    CHECK_THAT(simulation.model().advise(simulation.world()).at(0).text, mentions("not finite"));
  }
}

}  // namespace motes::test

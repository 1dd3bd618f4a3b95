#include <numbers>

#include "models/lattice/agents.hpp"
#include "models/lattice/neighborhood.hpp"
#include "models/lattice/strips.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test::lattice_tests {

using namespace lattice;

Particles agents_on(const std::vector<Cell>& cells) {
  Particles agents(2, 4);
  agents.append(cells.size());
  for (std::size_t row = 0; row < cells.size(); ++row)
    agents.set_position(row, center_of(cells[row]));
  return agents;
}

std::vector<Cell> distinct_cells(const Field& field, int tries, Random& random) {
  std::vector<Cell> cells;
  for (int i = 0; i < tries; ++i) {
    const Cell cell{random.below(field.width), random.below(field.height)};
    if (std::find(cells.begin(), cells.end(), cell) == cells.end()) cells.push_back(cell);
  }
  return cells;
}

/// The ids that one agent sees, nearest first, found over all pairs and with the library's angles.
std::vector<std::uint32_t> seen_by_all_pairs(const Field& field, const std::vector<Cell>& cells,
                                             Cell from, int heading, double distance,
                                             double degrees) {
  const auto shortest = [&](int way, int size) {
    return field.wraps ? (way + size + size / 2) % size - size / 2 : way;
  };
  std::vector<std::pair<int, std::uint32_t>> ranked;
  for (std::uint32_t id = 0; id < cells.size(); ++id) {
    const int x = shortest(cells[id].x - from.x, field.width);
    const int y = shortest(cells[id].y - from.y, field.height);
    const double turn =
        std::remainder(std::atan2(y, x) * 180 / std::numbers::pi - 45 * heading, 360);
    if (cells[id] != from && x * x + y * y <= distance * distance &&
        std::abs(turn) <= degrees / 2 + 1e-9)
      ranked.emplace_back(x * x + y * y, id);
  }
  std::sort(ranked.begin(), ranked.end());
  std::vector<std::uint32_t> ids(ranked.size());
  std::transform(ranked.begin(), ranked.end(), ids.begin(), [](auto each) { return each.second; });
  return ids;
}

TEST_CASE("Runs of cells are inserted and found across the borders of words") {
  const Field field{300, 3};
  Random random(1, "runs");
  for (int i = 0; i < 300; ++i) {
    const int first = random.below(299);
    const int last = first + random.below(299 - first);
    CAPTURE(first, last);
    CellSet cells(field);
    cells.insert_run({first, 1}, last);
    int inserted = 0;
    for (int x = -CellSet::margin; x < 300 + CellSet::margin; ++x)
      inserted += cells.contains({x, 1}) ? 1 : 0;
    REQUIRE(inserted == last - first + 1);
    REQUIRE(cells.find_in_row({0, 1}, 299, true) == first);
    REQUIRE(cells.find_in_row({first, 1}, 299, false) == last + 1);
    REQUIRE(cells.find_in_row({last + 1, 1}, 299, true) == 300);
    REQUIRE(cells.find_left_of({299, 1}) == last);
  }
}

TEST_CASE("Strips give each cell its own index, and know its neighbors") {
  for (const Field field : {Field{5, 7}, Field{30, 2}, Field{31, 3}, Field{100, 5}}) {
    const Strips strips(field);
    std::vector<int> uses(strips.size());
    for (int y = -1; y <= field.height; ++y) {
      for (int x = -1; x <= field.width; ++x) {
        REQUIRE(++uses.at(strips.index_of({x, y})) == 1);
        if (!field.contains({x, y})) continue;
        REQUIRE(strips.neighbors_of(strips.index_of({x, y})) ==
                std::array{strips.index_of({x - 1, y}), strips.index_of({x + 1, y}),
                           strips.index_of({x, y - 1}), strips.index_of({x, y + 1})});
      }
    }
  }
}

TEST_CASE("A bearing is the arc tangent, and exact along the eight directions") {
  for (Direction way = 0; way < directions; ++way)
    CHECK(bearing_of(center_of(step_of(way)) * 7) == way);
  Random random(1, "bearings");
  for (int i = 0; i < 1000; ++i) {
    const Vec3 vector{random.between(-9, 9), random.between(-9, 9)};
    const double eighths = std::atan2(double{vector.y}, double{vector.x}) * 4 / std::numbers::pi;
    REQUIRE_THAT(bearing_of(vector), near(eighths < 0 ? eighths + 8 : eighths, 1e-7));
  }
}

TEST_CASE("The grid finds the same nearest agents as all pairs do") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed, "nearest");
    const Field field{5 + random.below(120), 5 + random.below(120), seed % 2 == 0};
    const std::vector<Cell> cells = distinct_cells(field, 1 + random.below(150), random);
    const double degrees = std::array{90, 180, 270, 360, 30, 200}[seed / 2 % 6];
    const double distance = random.below(150);
    const auto count = 1 + static_cast<std::size_t>(random.below(30));
    Neighborhood neighborhood;
    neighborhood.index(agents_on(cells), field);
    Neighborhood::Scratch scratch;
    for (std::size_t slot = 0; slot < cells.size(); ++slot) {
      CAPTURE(seed, slot);
      const int heading = random.below(directions);
      const Sight sight(heading, distance, degrees);
      auto expected =
          seen_by_all_pairs(field, cells, neighborhood.cell(slot), heading, distance, degrees);
      REQUIRE(neighborhood.sees_anyone(slot, sight) == !expected.empty());
      expected.resize(std::min(count, expected.size()));
      const auto neighbors = neighborhood.nearest(slot, sight, count, random.below(3000), scratch);
      std::sort(neighbors.begin(), neighbors.end());
      std::vector<std::uint32_t> ids;
      for (const auto& each : neighbors) ids.push_back(neighborhood.id(each.slot));
      REQUIRE(ids == expected);
    }
  }
}

TEST_CASE("A stencil meets just the cells that it covers, across words and at the edges") {
  Random random(2, "stencils");
  const Field field{150, 20};
  const std::vector<Cell> cells = distinct_cells(field, 60, random);
  const CellSet set = cells_of(agents_on(cells), field);
  for (const int radius : {1, 3, 12, 31}) {
    const Stencil disc = Stencil::disc(radius);
    for (int x = 0; x < field.width; ++x) {
      const Cell center{x, x % field.height};
      const auto expected = std::count_if(cells.begin(), cells.end(), [&](Cell cell) {
        return std::hypot(cell.x - center.x, cell.y - center.y) < radius;
      });
      REQUIRE(disc.count(set, center) == expected);
      REQUIRE(disc.meets(set, center) == (expected > 0));
    }
  }
}

TEST_CASE("Making room moves only those who must, and erases those who do not fit") {
  const Room room{{5, 5}, 3, [](Cell cell) { return cell.y == 0; }};
  Particles agents = agents_on({{0, 3}, {0, 0}, {1, 0}});
  make_room(agents, room);
  REQUIRE(agents.size() == 2);
  CHECK(cell_of(agents, 0) == Cell{3, 0});
  CHECK(cell_of(agents, 1) == Cell{0, 0});
}

/// Snapshots keep only the world, and may reorder its rows.
TEST_CASE("A lattice model steps the same from its world alone, in any order of rows") {
  struct NoLaw final : PassRunner {
    void run(const Pass& /*pass*/, ParticleStore& /*particles*/) override { FAIL(); }
  } no_law;
  for (const Scene& scene : {scene_of("swarm/flocks", {"manipulator_share=0.2"}),
                             scene_of("crowd/pillar", {"pace=measured", "first_side=random"})}) {
    Simulation simulation(scene, {});
    advance(simulation, 500);
    World world = simulation.world();
    for (int i = 0; i < 12; ++i, ++world.step) {
      Particles& agents = world.particles.write();
      std::reverse(agents.ids().begin(), agents.ids().end());
      for (std::size_t c = 0; c < agents.column_count(); ++c)
        std::reverse(agents[c].begin(), agents[c].end());
      scene.model->stepper(world.params)(world, no_law);
      simulation.step();
    }
    CHECK(world.particles.read().hash() == hash_of(simulation));
    CHECK(world.scalars == simulation.world().scalars);
  }
}

TEST_CASE("A lattice model gives the same bits for any number of threads") {
  check_same_bits(scene_of("swarm/many-flocks", {"count=10000"}), 10);
  check_same_bits(
      scene_of("crowd", {"world_width=3000", "backward=at_once", "pace=measured",
                         R"(groups=[{"size":9000,"inflow":9000,"entrance":[0,2999]}])"}),
      80);
}

}  // namespace motes::test::lattice_tests

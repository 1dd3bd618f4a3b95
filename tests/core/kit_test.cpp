#include "motes/kit.hpp"

#include <set>

#include "motes/check.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test::kit_tests {

constexpr Box square{{0, 0}, {10, 10}};

/// Particles that stand still in a row, a unit apart, with a velocity of (3, 4). It has no hooks
/// but the three that every model needs.
struct Row final : Model {
  using Model::Model;

  void start(World& world) const override {
    Particles& particles = world.particles.write();
    particles.append(count_in(world.params));
    for (std::size_t row = 0; row < particles.size(); ++row) {
      particles.set_position(row, {0.5f + static_cast<float>(row % 10), 5});
      particles.set_velocity(row, {3, 4});
    }
    assign_species(info(), world);
  }
  Stepper stepper(const Params& /*params*/) const override {
    return [](World&, PassRunner&) {};
  }
  Drawing draw(const World& /*world*/) const override { return {.bounds = square, .wraps = true}; }
};

const Model& declared() {
  static const Row model([] {
    ModelInfo info{.name = "row",
                   .params = {{.key = "number",
                               .kind = Kind::integer,
                               .initial = 10,
                               .limits = {0, 16},
                               .role = Param::Role::count}},
                   .columns = {{"x"}, {"y"}, {"vx"}, {"vy"}, {"species"}},
                   .measures = {mean_speed_measure(), polar_order_measure(),
                                neighbors_measure(1.5f), clusters_measure(1.5f, 2)},
                   .scalars = {{{.key = "phase", .required = true, .limits = {0, 1}}}}};
    add_species_params(info.params, 3);
    add_stock_tools(info, {.radius = 1, .strength = 0.5f});
    return info;
  }());
  return model;
}

void touch(Simulation& simulation, const char* tool, Vec3 at, int species = 0) {
  simulation.apply(
      Dab{{.tool = tool, .at = at, .radius = 1, .strength = 0.5f, .species = species}});
}

std::multiset<double> values_in_column(const Simulation& simulation, std::size_t column) {
  const auto values = simulation.world().particles.read()[column];
  return {values.begin(), values.end()};
}

TEST_CASE("A model made only of declarations keeps every contract") {
  CHECK_THAT(check_model(declared()), Catch::Matchers::Equals(std::vector<std::string>{}));
}

TEST_CASE("Stock measures compute themselves, across a wrapped edge") {
  Simulation simulation(Scene(declared()), {});
  CHECK(simulation.measure() == std::vector<double>{5, 1, 2, 1});
  // One gap opens the ring, and only a second one cuts it in two.
  touch(simulation, "erase", {3, 5});
  CHECK(measured(simulation, "clusters") == 1);
  touch(simulation, "erase", {7, 5});
  CHECK(measured(simulation, "clusters") == 2);
}

TEST_CASE("Stock tools reach across a wrapped edge, and the engine keeps the count") {
  Simulation simulation(Scene(declared()), {});
  touch(simulation, "erase", {0, 5});
  CHECK(values_in_column(simulation, 0) ==
        std::multiset<double>{1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5});
  CHECK(simulation.scene().params["number"] == Value(8));

  touch(simulation, "add", {0, 0}, 2);
  CHECK(simulation.scene().params["number"] == Value(12));
  const Rows rows = rows_of(simulation, 5);
  for (std::size_t i = 8; i < rows.size(); ++i) {
    CHECK_THAT(rows[i][0], between(0, 10));
    CHECK(std::hypot(std::remainder(rows[i][0], 10), std::remainder(rows[i][1], 10)) < 1);
    CHECK(std::vector(rows[i].begin() + 2, rows[i].end()) == std::vector<double>{3, 4, 2});
  }
  touch(simulation, "add", {5, 5});
  touch(simulation, "add", {5, 5});
  CHECK(simulation.world().particles.size() == 16);
}

TEST_CASE("Stock Repel and Attract move particles by the strength times their closeness") {
  for (const auto& [tool, x] : {std::pair("repel", 0.75), std::pair("attract", 0.25)}) {
    Simulation simulation(Scene(declared()), {});
    touch(simulation, tool, {0, 5});
    const Rows rows = rows_of(simulation, 1);
    CHECK(rows[0][0] == x);
    CHECK(rows[1][0] == 1.5);
    CHECK(rows[9][0] == 10 - x);
  }
}

TEST_CASE("A declared count is followed without a restart") {
  Simulation simulation(Scene(declared()), {});
  advance(simulation, 2);
  simulation.apply(SetParams{{{"number", 15}}});
  CHECK(values_in_column(simulation, 2).count(3) == 15);
  simulation.apply(SetParams{{{"number", 2}}});
  CHECK(values_in_column(simulation, 0) == std::multiset<double>{0.5, 1.5});
  CHECK(simulation.world().step == 2);
}

TEST_CASE("Declared species keep their matrix, their colors and the particles consistent") {
  Simulation simulation(Scene(declared()), {});
  const auto matrix = [&] { return Matrix(simulation.world().params["matrix"]); };
  const Matrix generated = matrix();
  REQUIRE(generated.side() == 3);
  CHECK(std::set(generated.cells().begin(), generated.cells().end()).size() > 4);
  for (const double cell : generated.cells()) CHECK_THAT(cell, between(-1, 1));

  simulation.apply(SetParams{{{"matrix", Value::List{Value::List{1, 2}, Value::List{3, 4}}}}});
  CHECK(simulation.world().params["species"] == Value(2));
  CHECK(values_in_column(simulation, 4).count(2) == 0);

  simulation.apply(SetParams{{{"species", 3}}});
  CHECK(matrix().without(2).cells() == std::vector<double>{1, 2, 3, 4});

  const Params before = simulation.world().params;
  simulation.apply(SetParams{{recolored(declared().info(), before, 1, {1, 2, 3})}});
  const std::size_t second_species = values_in_column(simulation, 4).count(1);
  simulation.apply(RemoveSpecies{0});
  CHECK(simulation.world().params["species"] == Value(2));
  CHECK(matrix()(0, 0) == 4);
  CHECK(species_of(declared().info()).colors(simulation.world().params)[0] == Color{1, 2, 3});
  CHECK(values_in_column(simulation, 4).count(0) >= second_species);
  CHECK(values_in_column(simulation, 4).count(2) == 0);
}

TEST_CASE("A stored world is checked against the declared scalars and species") {
  World world = Scene(declared()).start();
  CHECK(world.scalars == std::map<std::string, double>{{"phase", 0}});
  world.particles.write()[4][1] = 3;
  CHECK_THROWS_WITH(check_stored_world(declared(), world), mentions("particle 1 has species 3"));
  world.scalars["phase"] = 2;
  CHECK_THROWS_WITH(check_stored_world(declared(), world), mentions("must be from 0 to 1"));
  world.scalars.clear();
  CHECK_THROWS_WITH(check_stored_world(declared(), world), mentions("lacks phase"));
}

TEST_CASE("A model that declares no roles is left alone, as in the first release") {
  const Row model(
      {.name = "row",
       .params = {{.key = "count", .kind = Kind::integer, .initial = 10, .limits = {0, 16}},
                  {.key = "species", .kind = Kind::integer, .initial = 1, .limits = {0, 9}}},
       .columns = {{"x"}, {"y"}, {"vx"}, {"vy"}, {"species"}},
       .tools = {{.key = "erase"}}});
  Simulation simulation(Scene(model), {});
  const std::uint64_t start = hash_of(simulation);
  simulation.apply(SetParams{{{"count", 4}, {"species", 5}}});
  touch(simulation, "erase", {5, 5});
  CHECK(hash_of(simulation) == start);
  CHECK(count_in(simulation.world().params) == 4);
  CHECK(Simulation(with_particles(Scene(model), {{1, 1}}), {}).world().params["count"] == Value(1));
}

TEST_CASE("An outline has a rectangle's four edges, or a box's twelve") {
  for (const auto& [depth, edges, total] :
       {std::tuple(0.0f, 4U, 6.0f), std::tuple(4.0f, 12U, 28.0f)}) {
    std::vector<Mark> marks;
    add_outline(marks, {{}, {1, 2, depth}}, {});
    float sum = 0;
    for (const Mark& mark : marks) sum += length(mark.to - mark.from);
    CHECK(marks.size() == edges);
    CHECK(sum == total);
  }
}

}  // namespace motes::test::kit_tests

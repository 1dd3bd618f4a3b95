#include <set>

#include "models/life/life.hpp"
#include "motes/species.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

std::vector<int> census(const Simulation& simulation) {
  std::vector<int> counts(species_count_in(simulation.world().params));
  for (const auto& row : rows_of(simulation, 5)) ++counts.at(static_cast<std::size_t>(row[4]));
  return counts;
}

}  // namespace

TEST_CASE("Species are dealt in turn, or exactly by their shares") {
  CHECK(rows_of(Simulation(scene_of("life", {"count=7"}), {}), 5)[6][4] == 1);
  CHECK(census(Simulation(scene_of("life", {"count=1000", "species_shares=[5,0,3,1.5,0.5]"}),
                          {})) == std::vector{500, 0, 300, 150, 50});
}

TEST_CASE("Species come and go while the scene runs, with all that goes by them") {
  Simulation simulation(
      scene_of("life", {"matrix=[[1,2],[3,4]]", "radii=[[5,6],[7,8]]", "passes=[[0,1],[1,1]]"}),
      {});
  const Rows places = rows_of(simulation, 2);
  const Params& params = simulation.world().params;
  simulation.apply(SetParams{{{"species", 3}}});
  CHECK(params["matrix"][1][0] == Value(3));
  CHECK(params["radii"][2][2] == Value(8));
  for (const int count : census(simulation)) CHECK_THAT(count, near(667, 80));

  const Color second = life::species().colors(params)[1];
  simulation.apply(RemoveSpecies{0});
  CHECK(params["matrix"].list().size() == 2);
  CHECK(params["matrix"][0][0] == Value(4));
  CHECK(params["passes"] == Value(Value::List{Value(Value::List{0, 0})}));
  CHECK(life::species().colors(params)[0] == second);
  CHECK(census(simulation).size() == 2);
  CHECK(rows_of(simulation, 2) == places);
  CHECK(simulation.scene().settled_params() == params);
}

TEST_CASE("The world can grow with the count") {
  Simulation simulation(scene_of("life", {"keep_density=true"}), {});
  const double neighbors = measured(simulation, "neighbors");
  CHECK_THAT(neighbors, near(2000 * 3.14159 * 64 / (144 * 144), 0.6));
  simulation.apply(SetParams{{{"count", 8000}}});
  CHECK(simulation.world().params["world_width"] == Value(288));
  CHECK_THAT(measured(simulation, "neighbors"), near(neighbors, 0.6));
}

TEST_CASE("An empty matrix comes from the seed") {
  const auto matrix = [](std::uint64_t seed) {
    return Matrix(scene_of("life/random", {"species=30"}, seed).settled_params()["matrix"]).cells();
  };
  CHECK(matrix(1) == matrix(1));
  CHECK(matrix(1) != matrix(2));
  const std::vector<double> cells = matrix(1);
  CHECK_THAT(*std::max_element(cells.begin(), cells.end()), between(2.9, 3.0001));
  CHECK_THAT(*std::min_element(cells.begin(), cells.end()), between(-3.0001, -2.9));
}

TEST_CASE("A generated matrix stays generated, and is saved as it runs") {
  Simulation simulation(scene_of("life/random"), {});
  simulation.apply(SetParams{{{"species", 7}}});
  simulation.apply(SetParams{{{"generator_strength", 1}}});
  const Value running = simulation.world().params["matrix"];
  CHECK(running.list().size() == 7);
  CHECK(running == simulation.scene().settled_params()["matrix"]);
  simulation.apply(Restart{2});
  CHECK(simulation.world().params["matrix"] != running);
}

TEST_CASE("Generators, layouts and palettes all differ, and serve 1 and 255 species") {
  const std::vector<std::pair<std::string, std::size_t>> choices{
      {"generator", 12}, {"layout", 8}, {"palette", 8}};
  for (const auto& [key, least] : choices) {
    std::set<std::string> outcomes;
    const Scene defaults = scene_of("life");
    for (const std::string& choice : defaults.params.declaration(key).choices) {
      std::string outcome;
      for (const char* species : {"species=1", "species=6", "species=255"}) {
        Simulation simulation(scene_of("life/random", {std::string(key).append("=").append(choice),
                                                       species, "count=300"}),
                              {});
        advance(simulation, 1);
        CHECK(all_finite(simulation));
        outcome += std::to_string(hash_of(simulation)) +
                   simulation.frame()->drawing.sprites.palette.back().hex();
      }
      outcomes.insert(outcome);
    }
    CHECK(outcomes.size() == defaults.params.declaration(key).choices.size());
    CHECK(outcomes.size() >= least);
  }
}

TEST_CASE("Both binary layouts are read and written byte for byte") {
  using namespace std::string_literals;
  const Scratch folder;
  const std::string bytes = "\x02\xFF\x00\x00\x00\x00\xFF\xFE\x80\x6B\x02"s;
  const std::string zero(4, '\0');
  const std::string one = "\x00\x00\x80\x3F"s;
  const std::string floats = "\x02\x00\x00\x00"s + one + zero + zero + zero + zero + one +
                             "\x00\x00\x40\xC0"s + zero + "\x00\x00\x00\x3F"s + "\x00\x00\x40\x40"s;
  // The length tells the layouts apart, whatever the ending.
  for (const std::string& content : {bytes, floats}) {
    const Scene scene = read_document(folder.write("in.bin", content)).scene;
    CHECK(Matrix(scene.params["matrix"]).cells() == std::vector<double>{3, 0, -0.5, -3});
    CHECK(scene.params["colors"] == Value(Value::List{"#FF0000", "#0000FF"}));
    CHECK(write_document(folder / "out.bin", scene).empty());
    CHECK(folder.read("out.bin") == bytes);
    CHECK(write_document(folder / "out.dat", scene).empty());
    CHECK(folder.read("out.dat") == floats);
  }
  const auto read = [&](const std::string& content) {
    return read_document(folder.write("bad.dat", content)).scene;
  };
  CHECK_THROWS_WITH(read(""), mentions("empty"));
  CHECK_THROWS_WITH(read(floats.substr(0, 43)), mentions("too short: it has 43 bytes"));
  CHECK_THROWS_WITH(read(bytes + "x"), mentions("too long"));
  CHECK_THROWS_WITH(read(floats.substr(0, 40) + "\x00\x00\xC0\x7F"s), mentions("NaN at byte 40"));
  CHECK_THAT(write_document(folder / "out.bin", scene_of("life", {"matrix=[[0.11]]"})).at(0),
             mentions("rounded"));
}

}  // namespace motes::test

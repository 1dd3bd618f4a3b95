#include "io/matrix_text.hpp"
#include "io/particle_csv.hpp"
#include "models/registry.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

ParticleTable lar_table(std::string_view text) {
  std::vector<std::string> warnings;
  return parse_particle_csv(text, model_named("lar"), warnings);
}

}  // namespace

TEST_CASE("Particle tables read alike however a spreadsheet saved them") {
  const std::map<std::size_t, std::vector<float>> expected{{0, {1.5f, -3}}, {1, {2, 0.25f}}};
  for (const char* text :
       {"x,y\n1.5,2\n-3,0.25", "\xEF\xBB\xBFID,Y,X\r\n9,2,1.5\r\n4,.25,-3\r\n",
        "x;y;\n1,5;2;\n;;\n-3;0,25;\n",
        "My particles, take 2\n\n\"x\"\t\"y\"\n1,5\t2\n-3\t2,5E-1\n",
        "sep=;\r x ; y \r1.5;2\r-3;0.25\r", "x,y,note\n\"1,5\",2,\"two\nlines\"\n-3,\"0,25\",\n"}) {
    INFO(text);
    CHECK(lar_table(text).columns == expected);
  }
}

TEST_CASE("A doubtful particle table is refused with the line and the cause") {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"", "is empty"},
      {"1,2\n3,4\n", "no header"},
      {"x,y,x\n", "x is repeated"},
      {"x,y\n1,2\n3\n", "line 3: y is missing"},
      {"x,y\n1,5,2,5\n", "line 2 has 4 cells"},
      {"x,y\n1,NaN\n", "line 2: y is \"NaN\""},
      {"x,y\n1e31,0\n", "-1e30 to 1e30"},
      {"x;y\n1,5;2.5\n", "not both"},
      {"x;y\n1.234;5\n", "thousands"},
      {"x\ty\n1,234\t5\n", "thousands"}};
  for (const auto& [text, cause] : cases) CHECK_THROWS_WITH(lar_table(text), mentions(cause));
}

TEST_CASE("Written particles read back to the same bits") {
  const Scratch folder;
  Simulation simulation(scene_of("life/worms"), {});
  advance(simulation, 10);
  write_particle_csv(folder / "out.csv", simulation.model(), simulation.world().particles.read());
  CHECK(folder.read("out.csv").starts_with("id,x,y,vx,vy,species\n0,"));
  Scene scene = scene_of("life", {"count=3"});
  CHECK(start_from_csv(scene, folder / "out.csv").empty());
  CHECK(scene.params["count"].integer() == 2000);
  CHECK(hash_after(scene, 0) == hash_of(simulation));
}

TEST_CASE("A pasted matrix reads alike from any source") {
  const std::vector<double> expected{0.5, -1, 2, 0};
  for (const char* text :
       {"0.5\t-1\n2\t0\n", "0,5\t-1\r\n2\t0\r\n\r\n", "0,5;-1\n2;0", "0.5,-1\n2,0", "0.5, -1\n2, 0",
        "  0.5  -1\n  2    0\n", "0,5 -1\n2 0", "[[0.5, -1], [2, 0]]"}) {
    INFO(text);
    CHECK(parse_matrix_text(text).cells() == expected);
  }
  CHECK(matrix_text(parse_matrix_text("0.5 -1\n2 0")) == "0.5\t-1\n2\t0\n");
  CHECK_THROWS_WITH(parse_matrix_text("1 2\n3"), mentions("line 2 has 1 numbers"));
  CHECK_THROWS_WITH(parse_matrix_text("1 2"), mentions("square"));
  CHECK_THROWS_WITH(parse_matrix_text("hello"), mentions("must be a number"));
}

TEST_CASE("A file that is not committed leaves the old one whole, and nothing else") {
  const Scratch folder;
  const std::string path = folder.write("kept.txt", "old");
  OutputFile(path).write("new");
  CHECK(folder.read("kept.txt") == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder / ""), {}) == 1);
  CHECK(unused_path(folder / "", "kept", ".txt").filename() == "kept-2.txt");
  CHECK(file_stem_for("../My Zoë/2!") == "my-zoë-2");
}

}  // namespace motes::test

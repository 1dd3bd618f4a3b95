#include "io/particle_csv.hpp"

#include "core/text.hpp"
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

struct ReadTable {
  std::vector<float> x;
  std::string warnings;
};

ReadTable read_table(std::string_view text) {
  std::vector<std::string> warnings;
  ParticleTable table = parse_particle_csv(text, model_named("lar"), warnings);
  return {table.columns[0], joined(warnings, "\n")};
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

TEST_CASE("A stray quote loses no rows") {
  for (const char* text :
       {"x,y,note\n1,2,\"big\" one\n3,4,b\n5,6,c\n", "x,y,note\n1,2,\"open\n3,4,b\n5,6,c",
        "note,x,y\n\"a,1,2\n\"b,3,4\n5\" nail,5,6\n", "\"Big\" run\nx,y\n1,2\n3,4\n5,6",
        "x,y,note\n1,2,\"open\n3,4,b\n5,6,\"two\n\nlines\"\n"}) {
    INFO(text);
    CHECK(read_table(text).x == std::vector<float>{1, 3, 5});
    CHECK_THAT(read_table(text).warnings, !mentions("line"));
  }
  CHECK_THAT(read_table("x,y,note\n1,2,a\n3,4,\"\n5,6,\"\n").warnings,
             mentions("line 3: a quoted cell goes on"));
}

TEST_CASE("Particle tables read as NumPy and measuring programs write them") {
  for (const char* text :
       {"# x,y\n1.5e+00,2.0e+00\n3,4\n", "# x y\n1.5 2\n# a pause\n3 4\n", "# x, y\n1.5 2\n3 4\n",
        "x y\n1.5,2\n3,4\n", "x and y of run 7\n  x     y\n  1.5   2\n  3 \t 4\n",
        "X (m),Y [m]\n1.5,2\n3,4", "x (m) y (m)\n1,5 2\n3 4", "#id x/m y/m\n1\t1.5\t2\n2\t3\t4",
        "#,x,y\n1,1.5,2\n# 2,3,4", "x,y\n\u00A01.5,2\n3\u00A0,4",
        "| x | y |\n|--:|--:|\n| 1.5 | 2 |\n| 3 | 4 |"}) {
    INFO(text);
    CHECK(read_table(text).x == std::vector<float>{1.5f, 3});
  }
  CHECK(read_table("x (old),x,y\n7,1,2").x == std::vector<float>{1});
  CHECK_THROWS_WITH(read_table("id x y vx\n1 2 3\n").x, mentions("line 2 has 3 cells"));
}

TEST_CASE("A row of totals is not a particle") {
  const ReadTable table = read_table("id,x,y\n1,1,2\n2,3,4\nTotal,4,6\n");
  CHECK(table.x == std::vector<float>{1, 3});
  CHECK_THAT(table.warnings, mentions("line 4: totals"));
}

TEST_CASE("A table without rows gets a warning") {
  CHECK_THAT(read_table("x,y\n").warnings, mentions("no rows"));
}

TEST_CASE("A code fence around a table is ignored") {
  CHECK(read_table("```csv\nx,y\n1,2\n```\n").x == std::vector<float>{1});
}

TEST_CASE("A table of several frames gets a warning") {
  CHECK_THAT(read_table("id,x,y\n1,0,0\n2,1,0\n1,0,1\n2,1,1").warnings,
             mentions("ids repeat (4 rows for 2)") && mentions("several frames"));
  CHECK_THAT(read_table("frame,x,y\n0,0,0\n1,0,1").warnings, mentions("several frames"));
  CHECK_THAT(read_table("id,frame,x,y\n2,7,0,0\n1,7,0,1").warnings, !mentions("several frames"));
}

}  // namespace motes::test

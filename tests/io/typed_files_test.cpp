#include "core/species.hpp"
#include "core/text.hpp"
#include "io/particle_csv.hpp"
#include "models/registry.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

struct ReadTable {
  std::vector<float> x;
  std::string warnings;
};

ReadTable read_table(std::string_view text) {
  std::vector<std::string> warnings;
  ParticleTable table = parse_particle_csv(text, model_named("lar"), warnings);
  return {table.columns[0], joined(warnings, "\n")};
}

std::string complaint_about(const char* name, std::string_view bytes) {
  try {
    parse_document(name, bytes);
  } catch (const InputError& error) {
    return error.what();
  }
  return "none";
}

}  // namespace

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

TEST_CASE("A row of totals is no particle") {
  const ReadTable table = read_table("id,x,y\n1,1,2\n2,3,4\nTotal,4,6\n");
  CHECK(table.x == std::vector<float>{1, 3});
  CHECK_THAT(table.warnings, mentions("line 4: totals"));
}

TEST_CASE("A code fence around a file is passed over") {
  CHECK(read_table("```csv\nx,y\n1,2\n```\n").x == std::vector<float>{1});
  CHECK(parse_document("a.json", "```json\n{\"model\": \"lar\", \"seed\": 7}\n```").scene.seed ==
        7);
}

TEST_CASE("A table of several frames gets a warning") {
  CHECK_THAT(read_table("id,x,y\n1,0,0\n2,1,0\n1,0,1\n2,1,1").warnings,
             mentions("ids repeat (4 rows for 2)") && mentions("several frames"));
  CHECK_THAT(read_table("frame,x,y\n0,0,0\n1,0,1").warnings, mentions("several frames"));
  CHECK_THAT(read_table("id,frame,x,y\n2,7,0,0\n1,7,0,1").warnings, !mentions("several frames"));
}

TEST_CASE("Characters from a word processor are named, with their line, in valid UTF-8") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\n\u201Cmodel\u201D: \"lar\"}", "curly quote"},
      {"{\n\"model\u201D: \"lar\"}", "curly quote"},
      {"{\n\"model\":\u00A0\"lar\"}", "no-break space"},
      {"{\n\"name\": \"\u201Ca\u201D\",\u200B\"model\": \"lar\"}", "invisible"},
      {"{\n\"seed\": \u22121}", "typeset dash"},
      {"{\n\"name\": \"Caf\xE9\"}", "Windows-1252"},
      {"{\n\x93model\x94: 1}", "Windows-1252"},
      {"1 2 3\n4 5\xB0 6\n7 8 9", "Windows-1252"}};
  for (const auto& [text, cause] : cases) {
    const std::string complaint = complaint_about("a.txt", text);
    CHECK_THAT(complaint, mentions(cause) && mentions("line 2"));
    CHECK_NOTHROW(code_points(complaint));
  }
  CHECK(in_quotes("Zo\u00EB\u00A0\xE9\n") == "\"Zo\u00EB\\u00A0\\xE9?\"");
}

TEST_CASE("A file of another kind is called that, with what Motes does open") {
  const std::string film = std::string(3, '\0') + " ftypisom";
  for (const std::string& complaint :
       {complaint_about("a.json", R"({"particleCount": 100, "species": []})"),
        complaint_about("a.json", R"([{"x": 1}])"), complaint_about("a.json", R"({"v": "5.7.1"})"),
        complaint_about("a.html", "<html>\n</html>"), complaint_about("a.mp4", film)}) {
    CHECK_THAT(complaint, mentions("Not a Motes preset") && mentions("snapshots (.motes)"));
    CHECK_THAT(complaint, !mentions("did you mean"));
  }
  const Scratch folder;
  std::filesystem::resize_file(folder.write("long.mp4", film), 20U << 20U);
  CHECK_THROWS_WITH(read_document(folder / "long.mp4").scene, mentions("Not a Motes preset"));
  CHECK_THAT(complaint_about("a.json", R"({"modle": "lar"})"), mentions("did you mean \"model\""));
  CHECK_THAT(complaint_about("a.csv", "x,y\n1,2\n3,4"), mentions("--particles"));
}

TEST_CASE("A name is suggested only when it is close") {
  const std::vector<std::string> names{"chase",      "count",     "friction_decay", "view.glow",
                                       "view.trail", "lar/coral", "--fps",          "--seed"};
  const std::vector<std::pair<const char*, const char*>> cases{{"cuont", "count"},
                                                               {"Count", "count"},
                                                               {"particle_count", "count"},
                                                               {"friction", "friction_decay"},
                                                               {"frictionDecay", "friction_decay"},
                                                               {"trial", "view.trail"},
                                                               {"corl", "lar/coral"},
                                                               {"-seed", "--seed"},
                                                               {"--sead=1", "--seed"},
                                                               {"noise", ""},
                                                               {"view.zoom", ""},
                                                               {"--foo", ""},
                                                               {"ion", ""},
                                                               {"", ""}};
  for (const auto& [typed, meant] : cases) {
    INFO(typed);
    CHECK(nearest(typed, names) == meant);
  }
  CHECK(unknown("key", "noise", names) == "unknown key \"noise\".");
}

TEST_CASE("A Sandbox Science preset may have empty fields, and is told what is ignored") {
  const Document document = parse_document("a.json", R"({"v": 1, "colors": null,
      "meta": {"name": "Pair", "description": null}, "settings": {"numParticles": 500},
      "matrices": {"forces": [[0.5]], "minRadius": null}})");
  CHECK(document.scene.name == "Pair");
  CHECK_THAT(document.notes.at(0), mentions("settings") && mentions("ignored"));
  CHECK_THAT(document.notes.at(1), mentions("Not in the file") && !mentions("particles"));
}

TEST_CASE("Randomize draws on the scale of the file") {
  const auto largest_drawn = [](const std::string& text) {
    const Scene scene = parse_document("save", text).scene;
    const Matrix drawn(
        scene.model->info().species->generate(scene.params, "matrix", Random(1, "test")));
    double largest = 0;
    for (const double value : drawn.cells()) largest = std::max(largest, std::abs(value));
    return largest;
  };
  std::string model;
  for (int species = 0; species < 4; ++species) model += "20 -10 30 0 80 80 80 80 ";
  CHECK_THAT(largest_drawn(model + "9 9 9 9 0.5"), between(40, 80));
  CHECK_THAT(largest_drawn("0 0 0 0\n0 -10 0 0\n0 0 0 0\n0 0 0 5"), between(5, 10));
}

}  // namespace motes::test

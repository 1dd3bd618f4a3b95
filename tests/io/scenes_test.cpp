#include "io/scenes.hpp"

#include "core/text.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace motes::test {
namespace {

std::string complaint_about(const char* name, std::string_view bytes) {
  try {
    parse_document(name, bytes);
  } catch (const InputError& error) {
    return error.what();
  }
  return "none";
}

}  // namespace

TEST_CASE("A code fence around a preset is ignored") {
  CHECK(parse_document("a.json", "```json\n{\"model\": \"lar\", \"seed\": 7}\n```").scene.seed ==
        7);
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

}  // namespace motes::test

#include "io/scenes.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace motes::test {
namespace {

constexpr const char* tiny_preset = R"({"model": "lar", "params": {"count": 3}})";

}  // namespace

TEST_CASE("An output that would destroy an input is refused, under any of the file's names") {
  const Scratch folder;
  const std::string preset = folder.write("in.json", tiny_preset);
  const std::string table = folder.write("in.csv", "x,y\n1,2\n");
  const std::string foreign = folder.write("web.json", R"({"v":1,"matrices":{"forces":[[1]]}})");
  std::filesystem::create_directories(folder / "s/runs");
  std::filesystem::create_symlink(preset, folder / "link.motes");
  std::filesystem::create_symlink(preset, folder / "frame-00001.png");
  std::filesystem::create_symlink(preset, folder / "s/runs/0001.json");
  std::filesystem::create_hard_link(preset, folder / "twin.csv");
  const std::vector<std::vector<std::string>> commands{
      {"run", preset, "--steps", "1", "--csv", preset},
      {"run", preset, "--steps", "1", "--trajectory", folder / "s/../in.json"},
      {"run", preset, "--steps", "1", "--metrics", folder / "twin.csv"},
      {"run", preset, "--steps", "1", "--save", folder / "link.motes"},
      {"run", preset, "--steps", "1", "--video", folder / "frame.png"},
      {"run", "lar", "--steps", "1", "--particles", table, "--metrics", table},
      {preset, "--png", preset},
      {"convert", preset, folder / "link.motes"},
      {"convert", foreign, foreign},
      {"sweep", preset, "--vary", "lead=0,1", "--steps", "1", "--out", folder / "s"}};
  for (const auto& command : commands) {
    CAPTURE(command);
    const Outcome outcome = run_motes(command);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, mentions("would overwrite the input"));
  }
  CHECK(folder.read("in.json") == tiny_preset);
  CHECK(folder.read("in.csv") == "x,y\n1,2\n");
}

TEST_CASE("An input may be replaced by a file of its own kind") {
  const Scratch folder;
  const std::string preset = folder.write("in.json", tiny_preset);
  const std::string snapshot = folder / "a.motes";
  CHECK(run_motes({"convert", preset, preset}).status == 0);
  CHECK(run_motes({"run", preset, "--steps", "2", "--save", snapshot}).status == 0);
  CHECK(run_motes({"run", snapshot, "--steps", "3", "--save", snapshot}).status == 0);
  CHECK(read_document(snapshot).moment->world.step == 5);

  const std::string table = folder.write("in.csv", "x,y\n1,2\n");
  CHECK(run_motes({"run", "lar", "--steps", "0", "--particles", table, "--csv", table}).status ==
        0);
  CHECK(folder.read("in.csv") == "id,x,y,vx,vy\n0,1,2,0,0\n");
}

TEST_CASE("Two outputs cannot be one file by way of a link") {
  const Scratch folder;
  std::filesystem::create_directory_symlink(folder / "", folder / "here");
  CHECK_THAT(run_motes({"run", "lar", "--steps", "0", "--csv", folder / "a.csv", "--metrics",
                        folder / "here/a.csv"})
                 .errors,
             mentions("two outputs"));
}

TEST_CASE("An ending that names another format gets a warning, and the file is written") {
  const Scratch folder;
  const Outcome outcome = run_motes({"run", folder.write("in.json", tiny_preset), "--steps", "0",
                                     "--csv", folder / "a.NPY", "--trajectory", folder / "t.csv",
                                     "--metrics", folder / "m.out"});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.errors, mentions("a.NPY: is written as CSV, although its name ends in .npy"));
  CHECK_THAT(outcome.errors, mentions("t.csv: is written as a trajectory"));
  CHECK_THAT(outcome.errors, !mentions("m.out"));
  CHECK(folder.read("a.NPY").starts_with("id,x,y"));
}

}  // namespace motes::test

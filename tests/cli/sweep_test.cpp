#include <csignal>
#include <set>
#include <thread>

#include "io/csv.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

using Table = std::vector<std::vector<std::string>>;

Table results_in(const Scratch& folder, const std::string& name) {
  Table table;
  for_each_row(folder.read(name + "/results.csv"), ',', [&](const auto& cells, std::size_t) {
    table.push_back(cells);
    return true;
  });
  return table;
}

std::vector<std::string> cells_in_column(const Table& table, std::size_t column) {
  std::vector<std::string> cells;
  for (const auto& row : table) cells.push_back(row.at(column));
  return cells;
}

Outcome sweep(const std::string& out, std::vector<std::string> more = {}) {
  more.insert(more.begin(), {"sweep", "lar/vortex", "--vary", "lead=0:0.6:3", "--vary",
                             "layout=disc,ring", "--repeats", "2", "--steps", "15", "--out", out});
  return run_motes(more);
}

}  // namespace

TEST_CASE("A sweep runs every combination, and its presets give the same runs again") {
  const Scratch folder;
  CHECK(sweep(folder / "all").summary().at("done") == Value(12));
  const Table table = results_in(folder, "all");
  REQUIRE(table.size() == 13);
  CHECK(table[0] == std::vector<std::string>{"lead", "layout", "seed", "mean_speed", "rotation",
                                             "spacing_cv", "clusters", "chain", "hash", "preset"});
  std::size_t row = 1;
  for (const std::string lead : {"0", "0.3", "0.6"}) {
    for (const std::string layout : {"disc", "ring"}) {
      for (const std::uint64_t seed : {1U, 2U}) {
        const auto& cells = table[row++];
        CHECK(cells[0] == lead);
        CHECK(cells[1] == layout);
        CHECK(cells[2] == std::to_string(seed));
        CHECK(cells[8] ==
              hex_hash(hash_after(
                  scene_of("lar/vortex", {"lead=" + lead, "layout=" + layout}, seed), 15)));
        CHECK(cells[8] == hex_hash(hash_after(open_scene(folder / ("all/" + cells[9])), 15)));
      }
    }
  }
  const Image sheet = read_png(folder / "all/sheet.png");
  CHECK(sheet.size.width > 3 * 240);
  CHECK(sheet.size.height > 2 * 240);
  CHECK(lit_share(sheet) > 0.05);
  CHECK_THAT(sweep(folder / "all", {"--seed", "5"}).errors, mentions("another sweep"));
}

TEST_CASE("Shards add up to exactly the whole, in one folder or in several") {
  const Scratch folder;
  sweep(folder / "all").summary();
  std::multiset<std::vector<std::string>> rows;
  for (const std::string shard : {"1", "2", "3", "4", "5"}) {
    sweep(folder / "shared", {"--shard", shard + "/5"}).summary();
    sweep(folder / shard, {"--shard", shard + "/5"}).summary();
    const Table part = results_in(folder, shard);
    rows.insert(part.begin() + 1, part.end());
  }
  const Table whole = results_in(folder, "all");
  CHECK(rows == std::multiset(whole.begin() + 1, whole.end()));
  CHECK(results_in(folder, "shared") == whole);
}

TEST_CASE("An interrupted sweep resumes where it was") {
  const Scratch folder;
  const auto command = [&](const std::string& out) {
    return std::vector<std::string>{MOTES_PROGRAM, "sweep", "lar/vortex", "--vary", "swirl=0:1:16",
                                    "--steps",     "300",   "--threads",  "2",      "--out",
                                    folder / out};
  };
  Process first(command("cut"));
  while (!std::filesystem::exists(folder / "cut/runs/0002.row"))
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  first.signal(SIGINT);
  CHECK_THAT(first.wait().errors, mentions("resumes"));
  const auto done = static_cast<double>(results_in(folder, "cut").size() - 1);
  CHECK(Process(command("cut")).wait().summary().at("ran") == Value(16 - done));
  Process(command("whole")).wait().summary();
  CHECK(folder.read("cut/results.csv") == folder.read("whole/results.csv"));
}

TEST_CASE("Ranges may be logarithmic, texts stay text, and no two columns share a name") {
  const Scratch folder;
  run_motes({"sweep", "flock", "--set", "count=5", "--vary", "alignment=0.001:0.1:3:log", "--vary",
             R"(text=["=1+1, \"a\""])", "--steps", "0", "--out", folder / "a"})
      .summary();
  const Table table = results_in(folder, "a");
  CHECK(cells_in_column(table, 0) == std::vector<std::string>{"alignment", "0.001", "0.01", "0.1"});
  CHECK(table[1][1] == "'=1+1, \"a\"");
  CHECK(table[0][4] == "alignment_measured");
}

TEST_CASE("A bad sweep is refused before any run") {
  const Scratch folder;
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"--vary", "swril=0:1:3"}, "did you mean \"swirl\""},
      {{"--vary", "swirl=0:1"}, "like 0:1:5"},
      {{"--vary", "swirl=0:1:3:log"}, "cross 0"},
      {{"--vary", "friction_decay=0:2:3"}, "friction_decay is 2"},
      {{"--vary", "lead=1"}, "varied twice"},
      {{"--vary", "swirl=0:1:999999"}, "1,000,000 runs"},
      {{"--shard", "0/3"}, "K is 0"},
      {{"--shard", "4/3"}, "from 1 to 3"},
      {{"--label", "rotaton"}, "\"rotation\""}};
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = sweep(folder / "none", arguments);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, mentions(cause));
  }
  CHECK(!std::filesystem::exists(folder / "none"));
}

TEST_CASE("A sweep of a scene that starts from particles keeps them for each run") {
  const Scratch folder;
  write_document(folder / "start.motes", with_particles(scene_of("lar"), {{0, 0}, {9, 0}, {0, 7}}));
  run_motes({"sweep", folder / "start.motes", "--vary", "lead=0,0.5", "--steps", "5", "--out",
             folder / "out"})
      .summary();
  const auto row = results_in(folder, "out").at(2);
  const Value again = run_motes({"run", folder / ("out/" + row.back()), "--steps", "5"}).summary();
  CHECK(again.at("count") == Value(3));
  CHECK(again.at("hash") == Value(row[row.size() - 2]));
}

}  // namespace motes::test

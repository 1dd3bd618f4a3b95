#include "io/csv.hpp"
#include "io/json.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// With Debian's own Python, which has Debian's NumPy and Matplotlib.
std::string python_output(const std::string& script, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"/usr/bin/python3", "-B", MOTES_SOURCE_DIR "/" + script});
  const Outcome outcome = Process(arguments).wait();
  INFO(outcome.errors);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

/// Each particle is 1 + `step` fast after a step, and the measure `clock` says so.
constexpr const char* speeding_rule =
    "set count = 4\nset boundary = open\nslider gain = 1 from 0 to 9\nstart vel = vec(1, 0)\n"
    "vel = vel + vec(gain, 0)\nmeasure clock = average(vel.x)\n";

}  // namespace

TEST_CASE("NumPy loads every model's trajectory, and the example plots one") {
  const Scratch folder;
  Scene changing = scene_of("lar", {"count=6"});
  changing.events = {{1, {{"count", 0}}}, {3, {{"count", 9}}}};
  write_document(folder / "changing.json", changing);
  const auto record = [&](const std::string& name, std::vector<std::string> scene) {
    scene.insert(scene.begin(), {"run", "--steps", "6", "--every", "2", "--trajectory",
                                 folder / (name + ".npz"), "--csv", folder / (name + ".csv")});
    const Outcome outcome = run_motes(scene);
    outcome.summary();
    CHECK_THAT(outcome.errors, !mentions(".npz"));
  };
  for (const std::string model : {"life", "flock", "silk", "swarm", "rule/argon"})
    record(model.substr(0, 4), {model, "--set", "count=16"});
  record("crowd", {"crowd"});
  record("changing", {folder / "changing.json"});
  record("states", {folder.write("states.rule", "set count = 2\nstate mood = 7")});

  const std::string report = python_output("tests/lab/check_trajectories.py", {folder / ""});
  CHECK(std::ranges::count(report, '\n') == 8);
  CHECK_THAT(report, mentions("changing xy [0, 2, 4, 6] [6, 0, 9, 9]"));
  CHECK_THAT(report, mentions("life xy [0, 2, 4, 6] [16, 16, 16, 16]"));
  CHECK_THAT(report, mentions("floc xyz [0, 2, 4, 6]"));
  CHECK(files_in(folder) == 2 * 8 + 2);

  python_output("examples/trajectory/plot_paths.py", {folder / "life.npz", folder / "paths.png"});
  CHECK_THAT(lit_share(read_png(folder / "paths.png")), between(0.5, 0.999));
}

TEST_CASE("A sweep averages the samples after the burn-in, and plots them") {
  const Scratch folder;
  const auto sweep_with = [&](const std::string& out, std::vector<std::string> more) {
    more.insert(more.begin(),
                {"sweep", folder.write("speeding.rule", speeding_rule), "--vary", "gain=1,2",
                 "--repeats", "2", "--steps", "13", "--no-pictures", "--out", folder / out});
    return run_motes(more);
  };
  // The samples are those of steps 6, 9 and 12.
  sweep_with("mean", {"--burn-in", "3", "--every", "3"}).summary();
  CHECK(folder.read("mean/summary.csv") == "gain,clock_mean,clock_sd,runs\n1,10,0,2\n2,19,0,2\n");
  CHECK_THAT(folder.read("mean/results.csv"), mentions("gain,seed,clock,hash,preset\n1,1,10,"));
  CHECK_THAT(folder.read("mean/plot.svg"), mentions("Mean of steps 6 to 13, over 2 seeds."));
  CHECK(!std::filesystem::exists(folder / "mean/sheet.png"));
  CHECK(!std::filesystem::exists(folder / "mean/runs/0001.png"));

  for (const std::string shard : {"2/3", "3/3", "1/3"})
    sweep_with("shards", {"--burn-in", "3", "--every", "3", "--shard", shard}).summary();
  for (const std::string file : {"summary.csv", "plot.svg"})
    CHECK(folder.read("shards/" + file) == folder.read("mean/" + file));

  sweep_with("end", {"--vary", "count=1,2"}).summary();
  CHECK_THAT(folder.read("end/summary.csv"), mentions("\n2,1,27,0,2\n"));
  CHECK_THAT(folder.read("end/plot.svg"), mentions(">27</text>"));

  CHECK_THAT(sweep_with("mean", {"--burn-in", "4"}).errors, mentions("another sweep"));
  CHECK_THAT(sweep_with("none", {"--burn-in", "13"}).errors, mentions("that of step 14"));
}

TEST_CASE("A run writes distributions of its end, or of the steps after a burn-in") {
  const Scratch folder;
  const auto run_with = [&](std::vector<std::string> more) {
    more.insert(more.begin(), {"run", folder.write("speeding.rule", speeding_rule), "--steps", "4",
                               "--distribution", "speed=" + folder / "speed.csv", "--distribution",
                               "msd=" + folder / "msd.csv"});
    return run_motes(more);
  };
  run_with({"--distribution", "rdf=" + folder / "rdf.svg"}).summary();
  CHECK(folder.read("speed.csv").starts_with("speed_from,speed_to,share\n0,0.125,0\n"));
  CHECK(folder.read("speed.csv").ends_with("\n5,5.125,1\n"));
  CHECK_THAT(folder.read("rdf.svg"), mentions("At step 4."));

  run_with({"--burn-in", "2"}).summary();
  CHECK_THAT(folder.read("speed.csv"), mentions("\n4,4.125,0.5\n"));
  std::vector<double> displacements;
  for_each_row(folder.read("msd.csv"), ',', [&](const auto& cells, std::size_t line) {
    if (line > 1) displacements.push_back(std::round(std::stod(cells.at(1))));
    return true;
  });
  CHECK(displacements == std::vector<double>{0, 4 * 4, 9 * 9});

  CHECK_THAT(run_with({"--burn-in", "4"}).errors, mentions("the last sample is that of step 4"));
  CHECK_THAT(run_with({"--distribution", "rdf"}).errors, mentions("like rdf=OUT.csv"));
  CHECK_THAT(run_with({"--distribution", "sped=x.csv"}).errors, mentions("speed"));
}

TEST_CASE("describe shows a scene's own values and its lesson") {
  const Scratch folder;
  const std::string file = folder.write(
      "lesson", R"({"model": "lar", "notes": "Look.\nTry.", "pinned": ["swirl"], "seed": 5,
                    "params": {"swirl": 0.25}})");
  const std::string text = run_motes({"describe", file}).out;
  CHECK_THAT(text, mentions("set to 0.25"));
  CHECK_THAT(text, mentions("Notes:       Look.\n             Try.\n"));
  const Value json = parse_json(run_motes({"describe", file, "--json"}).out);
  CHECK(json.at("pinned") == Value(Value::List{"swirl"}));
  CHECK(json.at("seed") == Value(5));
  CHECK(json.at("params").is_list());
}

}  // namespace motes::test

#include "io/json.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {

TEST_CASE("A run writes what it is asked for, and one line of summary") {
  const Scratch folder;
  const Value summary = run_motes({"run",       "--set",
                                   "count=300", "lar/vortex",
                                   "--steps",   "20",
                                   "--set",     "view.arrows=true",
                                   "--seed",    "5",
                                   "--threads", "3",
                                   "--csv",     folder / "end.csv",
                                   "--metrics", folder / "m.csv",
                                   "--every",   "10",
                                   "--png",     folder / "end.png",
                                   "--size",    "321x200",
                                   "--save",    folder / "saved.json"})
                            .summary();
  CHECK(summary.at("model") == Value("lar"));
  CHECK(summary.at("backend") == Value("cpu"));
  CHECK(summary.at("count") == Value(300));
  CHECK(summary.at("step") == Value(20));
  CHECK(summary.at("threads") == Value(3));
  CHECK(std::stoull(summary.at("hash").text(), nullptr, 16) ==
        hash_after(scene_of("lar/vortex", {"count=300"}, 5), 20));

  const std::string metrics = folder.read("m.csv");
  CHECK(metrics.starts_with("step,mean_speed,rotation,spacing_cv,clusters,chain\n0,0,"));
  CHECK_THAT(metrics, mentions("\n10,") &&
                          mentions("\n20," + compact_json(summary.at("metrics").at("mean_speed"))));
  const Image picture = read_png(folder / "end.png");
  CHECK(picture.size == Size{321, 200});
  CHECK(lit_share(picture) > 0.02);
  CHECK(run_motes({"run", folder / "saved.json", "--steps", "20"}).summary().at("hash") ==
        summary.at("hash"));
  CHECK(run_motes({"run", "lar", "--particles", folder / "end.csv", "--steps", "0"})
            .summary()
            .at("hash") == summary.at("hash"));
}

TEST_CASE("The GPU runs without a display, and is named") {
  const Value summary = run_motes({"run", "lar", "--steps", "2", "--backend", "GPU"}).summary();
  CHECK(summary.at("backend") == Value("gpu"));
  CHECK(!summary.at("renderer").text().empty());
}

TEST_CASE("Bad input ends with status 2 and a short message, before any work") {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"lar/corl"}, "did you mean \"lar/coral\""},
      {{"missing.json"}, "missing.json: cannot be read"},
      {{"lar", "--set", "atraction=1"}, "did you mean \"attraction\""},
      {{"lar", "--set", "count=-1"}, "count is -1"},
      {{"lar", "--sead", "1"}, "did you mean \"--seed\""},
      {{"lar", "--seed", "x"}, "--seed is \"x\""},
      {{"lar", "--backend", "cuda"}, "auto, cpu, gpu, reference"},
      {{"lar", "--threads", "0"}, "--threads is 0"},
      {{"lar", "--size", "20000x5"}, "1 to 16384"},
      {{"lar", "--csv", "/no/such/folder/a.csv"}, "a.csv: cannot be written"},
      {{"lar", "--save", "a.bin"}, "must end in .json"}};
  for (auto [arguments, cause] : cases) {
    arguments.insert(arguments.begin(), {"run", "--steps", "1000000000"});
    const Outcome outcome = run_motes(arguments);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.errors, mentions(cause));
    CHECK(std::count(outcome.errors.begin(), outcome.errors.end(), '\n') <= 2);
  }
  CHECK(run_motes({"run", "lar"}).status == 2);
  CHECK_THAT(run_motes({"rnu", "lar"}).errors, mentions("did you mean \"run\""));
}

#ifndef MOTES_ADDRESS_SANITIZER  // It reserves terabytes.
TEST_CASE("With memory capped at 3 GB, what is beyond a limit or the memory is refused") {
  const Scratch folder;
  const auto sparse = [&](const std::string& name, const std::string& start) {
    std::filesystem::resize_file(folder.write(name, start), 3'500'000'000);
    return folder / name;
  };
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"lar", "--set", "count=33554433"}, "0 to 33554432"},
      {{"lar", "--set", "count=33554432"}, "MiB of memory"},
      {{"life", "--set", "species=256"}, "1 to 255"},
      {{"swarm", "--set", "world_width=16385"}, "to 16384"},
      {{sparse("a.json", "{")}, "limit of 16 MiB"},
      {{sparse("a.motes", "\x89MOTES\r\n")}, "too large for the available memory"},
      {{"lar", "--particles", sparse("a.csv", "x,y\n")}, "too large for the available memory"},
      {{folder.write("deep.json", std::string(100'000, '['))}, "nested too deep"}};
  for (auto [arguments, cause] : cases) {
    arguments.insert(arguments.begin(),
                     {"prlimit", "--as=3000000000", MOTES_PROGRAM, "run", "--steps", "1"});
    const Outcome outcome = Process(arguments).wait();
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, mentions(cause));
  }
}
#endif

TEST_CASE("Without a display, the window says what to try") {
  const Outcome outcome = run_motes({"lar/spots"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, mentions("no display") && mentions("motes run lar/spots --steps"));
  CHECK(std::count(outcome.errors.begin(), outcome.errors.end(), '\n') == 2);
}

TEST_CASE("bench reports each backend, fresh and clumped, with hashes that agree") {
  const Scratch folder;
  const std::string scene =
      folder.write("small.json", R"({"model": "life", "params": {"count": 1000}})");
  const Value report = parse_json(run_motes({"bench", scene, "--json"}).out);
  const Value::List& results = report.at("results").list();
  REQUIRE(results.size() == 6);
  CHECK(
      (results[0].at("backend") == Value("cpu") && results[0].at("hash") == results[1].at("hash")));
  CHECK(results[3].at("from_step") == Value(300));
  CHECK(results[3].at("neighbors").number() > 2 * results[0].at("neighbors").number());
  for (std::size_t i = 0; i < 3; ++i) {
    const auto figure = [&](const char* key) { return results[i].at(key).number(); };
    CHECK_THAT(figure("neighbors"), near(1000 * 3.14159 * 64 / (144 * 144), 2));
    const double candidates = figure("candidates_per_second") * figure("ms_per_step") / 1000 / 1000;
    CHECK_THAT(candidates, between(figure("neighbors"), 1010));
  }
}

TEST_CASE("list, describe, check, convert and info") {
  const Scratch folder;
  CHECK_THAT(run_motes({"list"}).out, mentions("\nlar/coral-unit "));
  CHECK_THAT(run_motes({"describe", "lar"}).out, mentions("max_speed (units/step)  default 1"));
  CHECK(parse_json(run_motes({"describe", "LAR", "--json"}).out).at("params")[0].at("default") ==
        Value(800));
  CHECK_THAT(run_motes({"info"}).out, mentions("instruction sets") && mentions("renderer"));
  CHECK(run_motes({"--version"}).out.starts_with("motes 0."));

  CHECK(run_motes({"convert", "life/bugs", folder / "bugs.dat"}).status == 0);
  CHECK(run_motes({"convert", folder / "bugs.dat", folder / "bugs.json"}).status == 0);
  CHECK(read_document(folder / "bugs.json").scene.params["matrix"] ==
        scene_of("life/bugs").params["matrix"]);
  const Outcome checked = run_motes({"check", folder.write("bad.json", "{"), folder / "bugs.json"});
  CHECK(checked.status == 2);
  CHECK_THAT(checked.errors, mentions("bad.json: is not valid JSON"));
  CHECK_THAT(checked.out, mentions("bugs.json: ok"));
}

}  // namespace motes::test

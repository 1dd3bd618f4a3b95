#include "io/json.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

constexpr const char* scene_with_event = R"({"model": "lar", "params": {"count": 30},
                                             "events": [{"step": 5, "set": {"swirl": 1}}]})";

std::string hash_printed_by(const std::vector<std::string>& arguments) {
  return run_motes(arguments).summary().at("hash").text();
}

}  // namespace

TEST_CASE("An event that overrides --set or --vary is named, and --no-events drops it") {
  const Scratch folder;
  const std::string scene = folder.write("a.json", scene_with_event);
  CHECK_THAT(run_motes({"run", scene, "--set", "swirl=0.5", "--steps", "9"}).errors,
             mentions("an event sets swirl at step 5, which overrides --set"));
  CHECK(run_motes({"run", scene, "--set", "swirl=0.5", "--steps", "5"}).errors.empty());
  CHECK(run_motes({"run", scene, "--set", "lead=0.5", "--steps", "9"}).errors.empty());
  CHECK_THAT(
      run_motes({"sweep", scene, "--vary", "swirl=0,2", "--steps", "9", "--out", folder / "s"})
          .errors,
      mentions("an event sets swirl at step 5, which overrides --vary"));

  const Outcome without =
      run_motes({"run", scene, "--set", "swirl=0.5", "--steps", "9", "--no-events"});
  CHECK(without.errors.empty());
  CHECK(without.summary().at("hash").text() ==
        hex_hash(hash_after(scene_of("lar", {"count=30", "swirl=0.5"}), 9)));
}

TEST_CASE("--no-events drops a snapshot's coming events, and its recording still replays") {
  const Scratch folder;
  run_motes({"run", folder.write("a.json", scene_with_event), "--steps", "3", "--save",
             folder / "a.motes"});
  const std::string expected = hex_hash(hash_after(scene_of("lar", {"count=30"}), 9));
  CHECK(hash_printed_by({"run", folder / "a.motes", "--no-events", "--steps", "6", "--save",
                         folder / "b.motes"}) == expected);
  CHECK(hash_printed_by({"run", folder / "b.motes", "--replay"}) == expected);
}

TEST_CASE("A sweep varies a path") {
  const Scratch folder;
  const Outcome outcome = run_motes({"sweep", "life", "--set", "count=50", "--vary",
                                     "matrix[0][1]=-1:1:3", "--steps", "4", "--out", folder / "s"});
  CHECK(outcome.status == 0);
  const std::string results = folder.read("s/results.csv");
  CHECK_THAT(results, mentions("matrix[0][1]"));
  for (const char* value : {"-1", "0", "1"}) {
    const Scene scene = scene_of("life", {"count=50", std::string("matrix[0][1]=") + value});
    CHECK_THAT(results, mentions(hex_hash(hash_after(scene, 4))));
  }
}

TEST_CASE("A finished take is recolored from its first frame, and keeps its hash") {
  const Scratch folder;
  const std::string take = folder / "take.motes";
  std::filesystem::create_directory(folder / "frames");
  const std::string hash = hash_printed_by({"run", "lar", "--steps", "4", "--save", take});
  CHECK(hash_printed_by({"run", take, "--replay", "--set", "view.background=#FF0000", "--set",
                         "view.glow=0", "--size", "64x64", "--video", folder / "frames/f.png"}) ==
        hash);
  for (const auto& frame : std::filesystem::directory_iterator(folder / "frames")) {
    const Image picture = read_png(frame.path());
    CHECK(std::vector(picture.pixel(0, 0), picture.pixel(0, 0) + 3) ==
          std::vector<std::uint8_t>{255, 0, 0});
  }
  const Outcome refused = run_motes({"run", take, "--replay", "--set", "swirl=1"});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.errors, mentions("but not swirl"));
}

TEST_CASE("A run that went from the CPU to the GPU and back replays to its hash") {
  const Scratch folder;
  const std::string take = folder / "take.motes";
  run_motes({"run", "lar", "--set", "count=300", "--steps", "20", "--save", take});
  run_motes({"run", take, "--backend", "gpu", "--steps", "20", "--save", take});
  const std::string hash = hash_printed_by({"run", take, "--steps", "20", "--save", take});
  CHECK(hash_printed_by({"run", take, "--replay"}) == hash);
  const Outcome on_gpu = run_motes({"run", take, "--replay", "--backend", "gpu"});
  CHECK(on_gpu.summary().at("hash").text() == hash);
  CHECK_THAT(on_gpu.errors, mentions("--backend applies to new steps"));
}

}  // namespace motes::test

#include "release/released.hpp"

// These files stand for what users have stored. They must open forever, and are never made anew.
namespace motes::test {
namespace {

std::string format_2_file(const std::string& name) { return fixture("format-2/" + name).string(); }

}  // namespace

TEST_CASE("Files of format 2 open, replay and run on to the hashes that they had") {
  const Value pinned = parse_json(read_file(format_2_file("hashes.json"), 1U << 20U));
  REQUIRE(pinned.record().size() == 4);
  for (const auto& [name, expected] : pinned.record()) {
    INFO(name);
    const std::string file = format_2_file(name);
    const Value opened = summary_of_run({file, "--steps", "0"});
    CHECK(opened.at("hash").text() == expected.at("hash").text());
    CHECK(hash_of_run({file, "--steps", "20"}) == expected.at("20_steps_later").text());
    if (expected.find("end_of_recording") == nullptr) continue;
    CHECK(hash_of_run({file, "--replay"}) == expected.at("end_of_recording").text());
    CHECK(hash_of_run({file, "--replay", "--steps", std::to_string(opened.at("step").integer())}) ==
          expected.at("hash").text());
  }
}

TEST_CASE("Snapshots of format 2 keep their look and the device of each stretch") {
  const Document life = read_document(format_2_file("life.motes"));
  CHECK(life.look.overrides().size() == 2);
  CHECK(life.scene.params["view.palette"] == Value("signal"));
  CHECK(life.moment->world.params["view.palette"] == Value("own"));

  const Document switched = read_document(format_2_file("gpu.motes"));
  std::map<std::uint64_t, bool> is_on_gpu;
  for (const StampedCommand& each : switched.recording->commands)
    is_on_gpu[each.step] = each.engine.device.value().gpu.has_value();
  CHECK(is_on_gpu == std::map<std::uint64_t, bool>{{0, false}, {5, true}, {10, false}});
}

}  // namespace motes::test

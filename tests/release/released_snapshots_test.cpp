#include "release/released.hpp"

namespace motes::test {

TEST_CASE("Released snapshots open, replay and run on to the hashes that the release gave") {
  const Value pinned = released_hashes("snapshot-hashes.json");
  REQUIRE(pinned.record().size() == 32);
  for (const auto& [name, expected] : pinned.record()) {
    INFO(name);
    const std::string file = released_file(name);
    const Value opened = summary_of_run({file, "--steps", "0"});
    CHECK(opened.at("count").integer() == expected.at("count").integer());
    CHECK(opened.at("hash").text() == expected.at("hash").text());
    if (!steps_as_released(name)) continue;
    CHECK(hash_of_run({file, "--steps", "20"}) == expected.at("20_steps_later").text());
    CHECK(hash_of_run({file, "--replay"}) == expected.at("end_of_recording").text());
  }
}

TEST_CASE("Released snapshots keep their past and their pending events when saved again") {
  const Value pinned = released_hashes("snapshot-hashes.json");
  const Scratch folder;
  const std::string again = folder / "again.motes";
  for (const char* name : {"lar-switched-search.motes", "lar-with-future.motes",
                           "life-species.motes", "life-from-csv.motes", "flock-word.motes",
                           "silk.motes", "swarm-manipulation.motes", "screenshot.png"}) {
    INFO(name);
    REQUIRE(run_motes({"convert", released_file(name), again}).status == 0);
    if (!steps_as_released(name)) continue;
    CHECK(hash_of_run({again, "--steps", "20"}) == pinned.at(name).at("20_steps_later").text());
    CHECK(hash_of_run({again, "--replay"}) == pinned.at(name).at("end_of_recording").text());
  }
}

}  // namespace motes::test

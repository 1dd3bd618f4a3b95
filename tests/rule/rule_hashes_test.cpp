#include "io/json.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/rules.hpp"

namespace motes::test {

// Saved timelines replay a rule's text, so its arithmetic is part of the file format. These hashes
// were recorded when rules were released. If one changes, mend the code and never the number.
TEST_CASE("The hashes of rules never change") {
  const Value pinned = parse_json(read_file(fixture("rules/hashes.json"), 1U << 20U));
  REQUIRE(pinned.record().size() == 15);
  for (const auto& [name, hash] : pinned.record()) {
    INFO(name);
    const Scene scene = open_scene(fixture("rules/" + name).string());
    CHECK(hex_hash(hash_after(scene, 10, on(Backend::cpu))) == hash.text());
  }
  CHECK(hex_hash(hash_after(scene_of("rule"), 10, on(Backend::cpu))) == "b503aacab9fa40b5");
  CHECK(hex_hash(hash_after(scene_of("life", {"law=formula"}), 10, on(Backend::cpu))) ==
        "bc3df7c83822228c");
  CHECK(hex_hash(hash_after(scene_of("life", {"law=linear"}), 10, on(Backend::cpu))) ==
        "7fc99a6cbf6d6b23");
}

TEST_CASE("A rule with every operation gives one hash on every instruction set") {
  check_same_bits(open_scene(fixture("rules/everything.rule").string()), 3);
}

}  // namespace motes::test

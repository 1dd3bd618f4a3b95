#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/rules.hpp"

namespace motes::test {

// Saved timelines replay a rule's text, so its arithmetic is part of the file format. These hashes
// were recorded when rules were released. If one changes, mend the code and never the number.
TEST_CASE("The hashes of rules never change") {
  const std::pair<const char*, const char*> pinned[] = {
      {"active", "f5ca09adb71f7f91"},       {"argon", "e8dd18187b09f38f"},
      {"boids", "531704e6f561a20a"},        {"epidemic", "cf79ee342bd2e5aa"},
      {"everything", "5b782631a51bd5d7"},   {"fireflies", "f628a6eda3634187"},
      {"galaxy", "ba979aad0889f9bb"},       {"lenia", "1ccaf43f92ea9bcb"},
      {"life", "1ff95aea79b3a71f"},         {"lorenz", "81b4cf1c9617efa0"},
      {"mill", "ff6325e901486c2b"},         {"primordial", "688a5f834c034493"},
      {"swarmalators", "20b0b58433bd57c0"}, {"vicsek", "2d8dfffe720c24d2"},
      {"water", "7a5ed366c86945ea"},
  };
  for (const auto& [name, hash] : pinned) {
    INFO(name);
    const Scene scene = open_scene(fixture(std::string("rules/") + name + ".rule").string());
    CHECK(hex_hash(hash_after(scene, 10, on(Backend::cpu))) == hash);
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

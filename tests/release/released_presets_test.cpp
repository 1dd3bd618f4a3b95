#include "release/released.hpp"

namespace motes::test {

TEST_CASE("Every released preset steps to the hash that the release gave") {
  const Value pinned = released_hashes("preset-hashes.json");
  REQUIRE(pinned.record().size() == 72);
  for (const auto& [name, expected] : pinned.record()) {
    INFO(name);
    if (!steps_as_released(name)) continue;
    const std::string steps = std::to_string(expected.at("steps").integer());
    CHECK(hash_of_run({name, "--steps", steps}) == expected.at("hash").text());
  }
}

}  // namespace motes::test

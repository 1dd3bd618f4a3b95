#include "io/scenes.hpp"
#include "support/catch.hpp"

namespace motes::test {

TEST_CASE("The comments at the end of a rule's file are its notes, tags and pinned keys") {
  const Scene scene =
      parse_document("a.rule",
                     "## No notes: code follows.\r\nslider a = 1 from 0 to 2\r\n# Nor these.\r\n"
                     "## Try\r\n# One\r\n#two.\r\n#\r\n# Three:\r\n# - four\r\n#   five\r\n\r\n"
                     "## tags\r\n# figure 1, heat,\r\n# gas\r\n## Pinned\r\n# a, gone, count")
          .scene;
  CHECK(scene.notes == "# Try\nOne two.\nThree:\n- four five");
  CHECK(scene.tags == std::vector<std::string>{"figure 1", "heat", "gas"});
  CHECK(scene.pinned == std::vector<std::string>{"a", "count"});
}

TEST_CASE("Every built-in rule has notes with things to try") {
  for (const auto& [key, scene] : built_in_presets()) {
    INFO(key);
    if (key.starts_with("rule/")) CHECK_THAT(scene.notes, mentions("# Things to try\n- "));
  }
}

}  // namespace motes::test

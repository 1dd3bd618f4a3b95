#include "app/session/wording.hpp"

#include "app/ui/text.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {

TEST_CASE("The window's messages call parameters by their labels") {
  const auto worded = [](const std::string& model, const std::string& message) {
    return with_labels(message, scene_of(model).params.table());
  };
  CHECK(worded("lar", "friction_decay is 7, but must be less") == "Glide is 7, but must be less");
  CHECK(worded("lar", R"(count is "friction_decay", but must be a count)") ==
        R"(Count is "friction_decay", but must be a count)");
  CHECK(worded("crowd", "groups[1].inflow is -1") == "Group 2: Inflow is -1");
  CHECK(worded("crowd", "groups[0].entrance[1] is 9.5") == "Group 1: Entrance to is 9.5");
  CHECK(worded("crowd", "the corridor of groups[0] is walled off; leave a gap in the walls") ==
        "the corridor of Group 1 is walled off; leave a gap in the walls");
}

TEST_CASE("Shortened text is one line of whole characters") {
  CHECK(ui::shortened("a\nb", 3) == "a b");
  CHECK(ui::shortened("aé中", 5) == "aé…");
  CHECK(ui::shortened("aé中", 6) == "aé中");
}

}  // namespace motes::test

#include "core/text.hpp"

#include "support/catch.hpp"

namespace motes::test {

TEST_CASE("A name is suggested only when it is close") {
  const std::vector<std::string> names{"chase",      "count",     "friction_decay", "view.glow",
                                       "view.trail", "lar/coral", "--fps",          "--seed"};
  const std::vector<std::pair<const char*, const char*>> cases{{"cuont", "count"},
                                                               {"Count", "count"},
                                                               {"particle_count", "count"},
                                                               {"friction", "friction_decay"},
                                                               {"frictionDecay", "friction_decay"},
                                                               {"trial", "view.trail"},
                                                               {"corl", "lar/coral"},
                                                               {"-seed", "--seed"},
                                                               {"--sead=1", "--seed"},
                                                               {"noise", ""},
                                                               {"view.zoom", ""},
                                                               {"--foo", ""},
                                                               {"ion", ""},
                                                               {"", ""}};
  for (const auto& [typed, meant] : cases) {
    INFO(typed);
    CHECK(nearest(typed, names) == meant);
  }
  CHECK(unknown("key", "noise", names) == "unknown key \"noise\".");
}

}  // namespace motes::test

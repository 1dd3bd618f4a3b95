#include "core/aspect.hpp"

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {

TEST_CASE("An aspect is a ratio or a paper size, as people type it") {
  const std::vector<std::pair<std::string, double>> cases{{"16:9", 16.0 / 9},
                                                          {" 9 : 16 ", 0.5625},
                                                          {"1920x1080", 16.0 / 9},
                                                          {"4/5", 0.8},
                                                          {"1.85", 1.85},
                                                          {"A4", 210.0 / 297},
                                                          {"a3 Landscape", 1.41421},
                                                          {"letter", 8.5 / 11.0},
                                                          {"tabloid-landscape", 17.0 / 11}};
  for (const auto& [typed, aspect] : cases) {
    INFO(typed);
    const Params params = scene_of("lar", {"view.frame=" + typed}).params;
    CHECK_THAT(parse_aspect(params["view.frame"].text()).value(), near(aspect, 1e-3));
  }
  for (const char* wrong :
       {"", "0:1", "1:0", "-4:-5", "17:1", "16:9:1", "a7", "a4-sideways", "wide"})
    CHECK_THROWS_WITH(scene_of("lar", {std::string("view.frame=") + wrong}), mentions("like 16:9"));
}

TEST_CASE("A frame gives a picture its longer side") {
  CHECK(size_with_aspect(9.0 / 16, 1080) == Size{1080, 1920});
  CHECK(size_with_aspect(0.8, 1080) == Size{1080, 1350});
  CHECK(size_with_aspect(1, 721) == Size{721, 721});
  CHECK(size_with_aspect(16, 4320) == Size{16'384, 1024});
}

}  // namespace motes::test

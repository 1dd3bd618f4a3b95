#include "core/edit.hpp"

#include "io/preset.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {

TEST_CASE("A path edits one cell of a matrix that the seed has filled") {
  const Scene scene = scene_of("life", {"matrix=[]"}, 7);
  const Value before = scene.settled_params()["matrix"];
  const Value after = edited(scene, {{"matrix[0][2]", 0.125}}).settled_params()["matrix"];
  CHECK(after == before.with(std::size_t{0}, before[0].with(std::size_t{2}, 0.125)));
}

TEST_CASE("One edit can add a species and set its cells, in either order") {
  const Scene scene = edited(scene_of("life"), {{"species", 2}});
  CHECK_THROWS_WITH(edited(scene, {{"matrix[2][0]", 0.5}}), mentions("must be 0 to 1"));
  const Scene larger = edited(scene, {{"matrix[2][0]", 0.5}, {"species", 3}});
  CHECK(larger.params["matrix"][2][0] == Value(0.5));
}

TEST_CASE("A setting, a slider and an event at step 0 give the same world") {
  const auto [name, setting] =
      GENERATE(std::pair("lar", "swirl=0.5"), std::pair("life/random", "matrix[1][0]=-0.75"),
               std::pair("life/random", "matrix[1]=[1,0,1,0,1]"),
               std::pair("crowd/pillar", "groups[0].inflow=1"));
  INFO(setting);
  const Scene plain = scene_of(name);
  const Change change = parse_setting(setting, plain.params);
  const std::uint64_t expected = hash_after(edited(plain, {change}), 40);
  CHECK(expected != hash_after(plain, 40));

  Simulation dragged(plain, {});
  dragged.apply(SetParams{{change}});
  advance(dragged, 40);
  CHECK(hash_of(dragged) == expected);

  Scene scripted = plain;
  scripted.events.insert(scripted.events.begin(), {0, {change}});
  CHECK(hash_after(parse_preset(preset_text(scripted)), 40) == expected);
}

TEST_CASE("An edit that would break a later event is refused") {
  Scene scene = scene_of("life", {"species=4"});
  scene.events = {{9, {{"matrix[3][3]", 1}}}};
  CHECK_THROWS_WITH(edited(scene, {{"species", 3}}), mentions("the event at step 9"));
}

}  // namespace motes::test

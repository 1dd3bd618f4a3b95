#include "io/snapshot.hpp"
#include "support/catch.hpp"
#include "support/performances.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

const Value& shown_at(History& history, std::uint64_t step, const std::string& key) {
  history.seek(step);
  history.catch_up();
  return history.world().params[key];
}

}  // namespace

TEST_CASE("Editing the look at an earlier step leaves the future and its hash intact") {
  for (const Scene& scene : small_scenes()) {
    INFO(scene.model->info().name);
    History history(scene, {});
    perform(history, 40, Random(5, "take"));
    const std::uint64_t ending = state_of(history.world());
    const Value background = shown_at(history, 10, "view.background");

    history.apply(SetParams{{{"view.background", "#123456"}, {"view.tool_radius", 7}}});
    CHECK(history.outline().end == 40);
    CHECK(shown_at(history, 0, "view.background") == Value("#123456"));
    CHECK(shown_at(history, 40, "view.background") == Value("#123456"));
    CHECK(state_of(history.world()) == ending);

    std::vector<std::string> warnings;
    History reopened(parse_snapshot(snapshot_bytes(whole_document(history), warnings)), {});
    CHECK(shown_at(reopened, 0, "view.background") == Value("#123456"));
    shown_at(reopened, 40, "view.background");
    CHECK(state_of(reopened.world()) == ending);

    history.undo();
    CHECK(history.world().params["view.background"] == background);
    CHECK(history.world().step == 40);
    history.redo();
    CHECK(history.world().params["view.background"] == Value("#123456"));
  }
}

TEST_CASE("An event sets the look until the user overrides that key") {
  Scene scene = scene_of("lar", {"count=10", "view.glow=0"});
  scene.events = {{3, {{"view.glow", 1}, {"view.trail", 0.5}}}};
  History history(scene, {});
  for (int step = 0; step < 6; ++step) history.step();
  CHECK(shown_at(history, 2, "view.glow") == Value(0));
  CHECK(shown_at(history, 5, "view.glow") == Value(1));

  history.apply(SetParams{{{"view.glow", 0.25}}});
  CHECK(shown_at(history, 2, "view.glow") == Value(0.25));
  CHECK(shown_at(history, 5, "view.glow") == Value(0.25));
  CHECK(history.world().params["view.trail"] == Value(0.5));
  history.undo();
  CHECK(history.world().params["view.glow"] == Value(1));
}

TEST_CASE("Colors that are kept among a model's parameters belong to the look too") {
  const auto [name, key, value] = GENERATE(
      table<const char*, const char*, Value>({{"life/random", "palette", "neon"},
                                              {"life/random", "colors", Value::List{"#00FF00"}},
                                              {"crowd/pillar", "groups[0].color", "#00FF00"},
                                              {"silk", "vorticity_range", 20}}));
  History history(scene_of(name), {});
  for (int step = 0; step < 6; ++step) history.step();
  const std::uint64_t ending = state_of(history.world());
  REQUIRE(shown_at(history, 2, key) != value);
  history.apply(SetParams{{{key, value}}});
  CHECK(history.outline().end == 6);
  CHECK(shown_at(history, 6, key) == value);
  CHECK(state_of(history.world()) == ending);
}

}  // namespace motes::test

// Any sequence of selections' edits, pastes and walls replays, saves and undoes exactly.
#include <set>

#include "io/snapshot.hpp"
#include "support/catch.hpp"
#include "support/creature_edits.hpp"
#include "support/performances.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// More than 64 particles, so that they are sorted into a grid.
std::vector<Scene> scenes_with_creatures() {
  return {scene_of("life/random", {"count=120", "world_width=40", "world_height=30"}),
          scene_of("life/reef", {"count=120", "world_width=30", "world_height=30",
                                 "boundary=bounce", "passes=[[0,1],[1,0]]"}),
          scene_of("lar/coral", {"count=120", "layout_size=150"}),
          scene_of("rule/life", {"count=120"}),
          scene_of("rule/fireflies", {"count=120"}),
          in_three_dimensions(scene_of("life/bugs", {"count=120", "world_depth=10"})),
          in_three_dimensions(scene_of("lar/vortex", {"count=120"}))};
}

std::vector<Stamp> stamps_from(const std::vector<Scene>& scenes) {
  std::vector<Stamp> stamps;
  stamps.reserve(scenes.size());
  for (const Scene& scene : scenes)
    stamps.push_back(lift_stamp(scene, scene.start(), {3, 4, 5, 8, 13, 21, 34}));
  return stamps;
}

struct CreatureState {
  std::uint64_t digest;
  Params params;

  static CreatureState of(History& history) {
    history.catch_up();
    return {state_of(history.world()), history.world().params};
  }
  bool operator==(const CreatureState&) const = default;
};

/// Returns the kinds of edit that were carried out.
std::set<int> check_random_handling(const Scene& scene, const EngineOptions& engine,
                                    std::span<const Stamp> stamps, std::uint64_t seed) {
  INFO(scene.name << " on " << name_of(engine) << ", seed " << seed);
  History history(scene, engine, no_checkpoints);
  Random random(seed, "creatures");
  std::vector<CreatureState> before;
  std::set<int> kinds;
  for (History::Gesture gesture = 1; gesture <= 14; ++gesture) {
    for (int steps = random.below(3); steps > 0; --steps) history.step();
    const CreatureState state = CreatureState::of(history);
    const int kind = random.below(creature_edit_kinds);
    if (handle_creatures(history, kind, stamps, random, gesture)) {
      before.push_back(state);
      kinds.insert(kind);
    } else {
      REQUIRE((CreatureState::of(history) == state));
    }
  }
  history.step();
  const CreatureState last = CreatureState::of(history);
  REQUIRE(all_finite(history.simulation()));

  std::vector<std::string> warnings;
  History reopened(parse_snapshot(snapshot_bytes(whole_document(history), warnings)), engine,
                   no_checkpoints);
  REQUIRE((CreatureState::of(reopened) == last));
  History replayed(excerpt(reopened, 0, history.world().step), engine, no_checkpoints);
  replayed.run_to(history.world().step);
  REQUIRE(CreatureState::of(replayed).digest == last.digest);

  for (std::size_t i = before.size(); i-- > 0;) {
    history.undo();
    REQUIRE((CreatureState::of(history) == before[i]));
  }
  CHECK(!history.outline().undo);
  for (std::size_t i = 0; i < before.size(); ++i) history.redo();
  CHECK((CreatureState::of(history) == last));
  return kinds;
}

}  // namespace

TEST_CASE("Any handling of creatures and walls replays from a file, and undoes, to the same hash") {
  const std::vector<Scene> scenes = scenes_with_creatures();
  const std::vector<Stamp> stamps = stamps_from(scenes);
  std::set<int> kinds;
  for (std::uint64_t seed = 0; seed < 6 * scenes.size(); ++seed)
    kinds.merge(check_random_handling(scenes[seed / 6], on(Backend::cpu), stamps, seed));
  CHECK(kinds.size() == creature_edit_kinds);
}

TEST_CASE("Handling creatures replays and undoes exactly on the GPU too") {
  const std::vector<Scene> scenes = scenes_with_creatures();
  const std::vector<Stamp> stamps = stamps_from(scenes);
  for (const std::size_t i : {0U, 3U, 6U})
    check_random_handling(scenes[i], on(Backend::gpu, Neighbors::grid), stamps, 100 + i);
}

}  // namespace motes::test

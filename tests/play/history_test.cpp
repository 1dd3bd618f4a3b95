#include "models/rule/rule.hpp"
#include "support/catch.hpp"
#include "support/performances.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

const Brush push{.tool = "repel", .radius = 80, .strength = 3};

std::uint64_t go_to(History& history, std::uint64_t step) {
  history.seek(step);
  history.catch_up();
  return state_of(history.world());
}

void play(History& history, int steps) {
  for (int step = 0; step < steps; ++step) history.step();
}

/// The expected states come from a second simulation that never goes back.
void check_seeking(const Scene& scene, const EngineOptions& engine, HistoryLimits limits,
                   int steps) {
  INFO(scene.model->info().name << " on " << name_of(engine));
  History history(scene, engine, limits);
  Simulation plain(scene, engine);
  Random random(7, "seeking");
  std::vector<std::uint64_t> states;
  for (int step = 0; step <= steps; ++step) {
    while (random.below(3) == 0) {
      const Command edit =
          random.below(4) == 0 ? HoldBrush{} : random_edit(plain.world(), *scene.model, random);
      REQUIRE(try_apply(history, edit) == try_apply(plain, edit));
    }
    states.push_back(state_of(plain.world()));
    if (step == steps) break;
    history.step();
    plain.step();
  }
  std::vector<std::uint64_t> found(states.size());
  for (std::size_t i = 0; i < states.size(); ++i) {
    const std::size_t step = i * 17 % states.size();
    found[step] = go_to(history, step);
  }
  CHECK(found == states);
  go_to(history, 0);
  play(history, steps);
  CHECK(state_of(history.world()) == states.back());
  CHECK(history.bytes() <= limits.bytes);
}

struct Present {
  std::uint64_t state;
  Params params;
  Look look;

  bool operator==(const Present&) const = default;
};

Present present_of(History& history) {
  const Simulation& simulation = history.simulation();
  return {state_of(history.world()), simulation.scene_without_look().params, simulation.look()};
}

/// Returns false if the action was refused.
bool act_at_random(History& history, const std::vector<Scene>& scenes, Random& random) {
  const int kind = random.below(12);
  if (kind == 0) {
    history.open(scenes[static_cast<std::size_t>(random.below(6))]);
    return true;
  }
  if (kind == 1) {
    history.use_engine(Backend::cpu, random.below(2) == 0 ? Neighbors::all_pairs : Neighbors::grid);
    return true;
  }
  if (kind == 2) return try_apply(history, Restart{random.bits() % 100});
  return try_apply(history, random_edit(history.world(), history.simulation().model(), random));
}

}  // namespace

TEST_CASE("Seeking to any step equals running there, and playing on follows the recording") {
  for (const Scene& scene : small_scenes()) {
    check_seeking(scene, on(Backend::cpu), {.checkpoint_seconds = 0}, 40);
    check_seeking(scene, on(Backend::cpu), {.bytes = 600'000, .checkpoint_seconds = 0}, 40);
    check_seeking(scene, on(Backend::cpu), {.checkpoint_seconds = 1e9}, 12);
  }
}

TEST_CASE("Seeking is exact on the GPU too") {
  for (const Scene& scene : small_scenes()) {
    if (scene.model->info().law != nullptr)
      check_seeking(scene, on(Backend::gpu, Neighbors::grid),
                    {.bytes = 400'000, .checkpoint_seconds = 0}, 12);
  }
}

TEST_CASE("Random actions are undone to the same state, and redone") {
  const std::vector<Scene> scenes = small_scenes();
  for (std::uint64_t seed = 0; seed < 2 * scenes.size(); ++seed) {
    INFO("seed " << seed);
    // With little memory, undo has to run the scene again.
    History history(scenes[seed / 2], {},
                    {.bytes = seed % 2 == 0 ? 1U << 28U : 200'000, .checkpoint_seconds = 0});
    Random random(seed, "actions");
    std::vector<Present> before;
    std::vector<bool> changed_only_the_look;
    while (before.size() < 25) {
      play(history, random.below(4));
      if (random.below(5) == 0) go_to(history, history.world().step / 2);
      const Present present = present_of(history);
      const Entry* last_entry = history.timeline().last().get();
      if (!act_at_random(history, scenes, random)) continue;
      before.push_back(present);
      changed_only_the_look.push_back(history.timeline().last().get() == last_entry);
    }
    std::vector<Present> undone_from(before.size(), before.front());
    for (std::size_t i = before.size(); i-- > 0;) {
      undone_from[i] = present_of(history);
      history.undo();
      history.catch_up();
      const Present present = present_of(history);
      // Undoing a change of the look leaves the time alone.
      const Present& expected = changed_only_the_look[i] ? undone_from[i] : before[i];
      REQUIRE(present.state == expected.state);
      REQUIRE((present.params == expected.params));
      REQUIRE((present.look == before[i].look));
    }
    CHECK(!history.outline().undo);
    for (const Present& expected : undone_from) {
      history.redo();
      history.catch_up();
      REQUIRE((present_of(history) == expected));
    }
  }
}

TEST_CASE("One gesture is one undo and one mark") {
  History history(scene_of("lar"), {});
  play(history, 5);
  for (int value = 40; value < 45; ++value) {
    history.apply(SetParams{{{"attraction", value}}}, 1);
    history.step();
  }
  history.apply(HoldBrush{push}, 2);
  play(history, 50);
  history.apply(HoldBrush{}, 2);
  const auto marks = *history.outline().marks;
  REQUIRE(marks.size() == 2);
  CHECK(marks[0].label == "Attraction");
  CHECK(marks[0].first == 5);
  CHECK(marks[0].last == 9);
  CHECK(!marks[0].is_stroke);
  CHECK(marks[1].label == "Repel");
  CHECK(marks[1].first == 10);
  CHECK(marks[1].last == 60);
  CHECK(marks[1].is_stroke);
  history.undo();
  history.catch_up();
  CHECK(history.outline().undo == "Attraction");
  history.undo();
  history.catch_up();
  CHECK(hash_of(history.simulation()) == hash_after(scene_of("lar"), 5));
}

TEST_CASE(
    "A change in the past ends the recorded future and its stroke, and undo brings both back") {
  History history(scene_of("lar"), {}, {.checkpoint_seconds = 0});
  history.apply(HoldBrush{push});
  play(history, 20);
  const std::uint64_t first_ending = state_of(history.world());
  go_to(history, 8);
  history.apply(SetParams{{{"swirl", 1}}});
  CHECK(history.outline().end == 8);
  play(history, 12);

  Simulation plain(scene_of("lar"), {});
  plain.apply(HoldBrush{push});
  advance(plain, 8);
  plain.apply(HoldBrush{});
  plain.apply(SetParams{{{"swirl", 1}}});
  advance(plain, 7);
  CHECK(go_to(history, 15) == state_of(plain.world()));
  history.undo();
  history.catch_up();
  CHECK(go_to(history, 20) == first_ending);
}

TEST_CASE("Where the pointer hovers is recorded, but ends no future and is nothing to undo") {
  Scene scene(rule::model());
  scene = edited(scene, {{"source", "set count = 1\nvel = 0 * vel\npos = mouse"}});
  History history(scene, {}, no_checkpoints);
  const auto hover_and_step = [&](float x) {
    history.set_idle_brush(Brush{.tool = rule::hover_tool, .at = {x, 0}});
    history.step();
    return history.world().particles.read()[0][0];
  };
  for (const float x : {1.0f, 2.0f, 3.0f}) CHECK(hover_and_step(x) == x);
  CHECK(!history.outline().undo);
  CHECK(history.outline().marks->empty());

  go_to(history, 1);
  CHECK(hover_and_step(9) == 2);
  CHECK(hover_and_step(9) == 3);
  CHECK(hover_and_step(9) == 9);
}

TEST_CASE("Checkpoints thin out with age, within the budget") {
  constexpr std::size_t budget = 200'000;
  History history(scene_of("silk", {"count=10"}), {.threads = 1},
                  {.bytes = budget, .checkpoint_seconds = 0});
  play(history, 40'000);
  CHECK(history.bytes() <= budget);
  const auto longest_way_to = [&](std::uint64_t first, std::uint64_t last) {
    std::uint64_t longest = 0;
    for (std::uint64_t step = first; step < last; step += 20)
      longest =
          std::max(longest, step - excerpt(history, step, step).recording->commands.front().step);
    return longest;
  };
  // About 45 checkpoints fit, so even spacing would be 900 steps.
  CHECK(longest_way_to(37'000, 40'000) < 700);
  CHECK(longest_way_to(0, 10'000) < 6000);
}

TEST_CASE(
    "Commands that outgrow the budget shorten the timeline, and the gesture is still undone") {
  History history(scene_of("life", {"species=40", "matrix=[]", "count=50"}), {},
                  {.bytes = 1'000'000});
  const Value matrix = history.world().params["matrix"];
  for (int edit = 0; edit < 40; ++edit) {
    history.apply(
        SetParams{{{"matrix", matrix.with(std::size_t{0}, matrix[0].with(std::size_t{0}, edit))}}},
        1);
    history.step();
    REQUIRE(history.bytes() <= 1'000'000);
  }
  CHECK(history.outline().first > 0);
  history.undo();
  history.catch_up();
  CHECK(history.world().step == 0);
  CHECK(history.world().params["matrix"] == matrix);
}

}  // namespace motes::test

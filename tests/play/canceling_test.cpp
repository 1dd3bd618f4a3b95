#include "core/cancellation.hpp"
#include "support/catch.hpp"
#include "support/performances.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// Tries a step that is canceled at its `check`th look at the cancellation. Returns whether it was.
bool is_canceled_at(int check, Simulation& simulation) {
  std::atomic<int> checks = 0;
  const Cancellation cancellation([&] { return ++checks >= check; });
  const CancellationScope scope(&cancellation);
  try {
    simulation.step();
    return false;
  } catch (const Canceled&) {
    return true;
  }
}

/// Cancels one step at ever later points until it gets through, and then runs on.
void check_canceling(const Scene& scene, const EngineOptions& engine, int steps_before) {
  INFO(scene.model->info().name << " on " << name_of(engine));
  Simulation canceled(scene, engine);
  Simulation plain(scene, engine);
  advance(canceled, steps_before);
  advance(plain, steps_before);
  int cancellations = 0;
  for (int check = 1;; check += 1 + check / 2, ++cancellations) {
    canceled.apply(SetParams{});  // Only a step that may be slow can be canceled, as after an edit.
    if (!is_canceled_at(check, canceled)) break;
    REQUIRE(state_of(canceled.world()) == state_of(plain.world()));
    REQUIRE((canceled.world().params == plain.world().params));
  }
  CHECK(cancellations > 0);
  advance(canceled, 3);
  advance(plain, 4);
  CHECK(state_of(canceled.world()) == state_of(plain.world()));
}

}  // namespace

TEST_CASE("A canceled step leaves no trace, wherever it was canceled") {
  for (const Scene& scene : small_scenes()) {
    check_canceling(scene, on(Backend::cpu), 5);
    if (scene.model->info().law == nullptr) continue;
    check_canceling(scene, on(Backend::reference), 2);
    check_canceling(scene, on(Backend::gpu), 2);
  }
}

TEST_CASE("The events of a canceled step apply once, when it is taken again") {
  Scene scene = scene_of("life", {"count=200"});
  scene.events = {{2, {{"count", 260}, {"species", 3}}}};
  check_canceling(scene, on(GENERATE(Backend::cpu, Backend::gpu)), 2);
}

}  // namespace motes::test

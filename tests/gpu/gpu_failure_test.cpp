#include "core/cancellation.hpp"
#include "play/player.hpp"
#include "support/budgeted_gpu.hpp"
#include "support/catch.hpp"
#include "support/gl_spy.hpp"
#include "support/performances.hpp"

namespace motes::test {
namespace {

/// Large enough for `auto` to take the GPU, and sparse enough to be quick.
Scene scene_for_a_gpu() {
  return scene_of("life", {"count=30000", "radius=1", "core_radius=0.3", "world_width=400",
                           "world_height=400"});
}

}  // namespace

TEST_CASE("Whichever buffer the GPU has no memory for, the CPU takes that step") {
  const Scene scene = scene_for_a_gpu();
  const std::uint64_t on_cpu = hash_after(scene, 1);
  const Cancellation never;
  const CancellationScope scope(&never);
  GlSpy spy;
  BudgetedGpu card(GpuBudget::software());
  int room = 0;
  for (;; ++room) {
    spy.buffers_left = room;
    Simulation simulation(scene, {.gpu = &card});
    REQUIRE(simulation.backend() == Backend::gpu);
    simulation.step();
    if (simulation.backend() == Backend::gpu) break;
    CHECK_THAT(simulation.gpu_failure().value(), mentions("ran out of memory"));
    CHECK(hash_of(simulation) == on_cpu);
  }
  CHECK(room >= 5);  // The state, its sorted copy, and the grid's three.
}

TEST_CASE("Without memory for a frame or for more particles, the CPU goes on from the GPU's step") {
  GlSpy spy;
  BudgetedGpu card(GpuBudget::software());
  const Cancellation never;
  const CancellationScope scope(&never);
  History history(scene_for_a_gpu(), {.gpu = &card}, no_checkpoints);
  Simulation twin(scene_for_a_gpu(), card.engine());
  for (int step = 0; step < 2; ++step) history.step();
  advance(twin, 2);
  twin.reconfigure(on(Backend::cpu));

  spy.buffers_left = 0;
  if (GENERATE(true, false)) {
    CHECK(history.simulation().frame()->particles.size() == 30'000);
  } else {
    history.apply(SetParams{{{"count", 70'000}}});
    twin.apply(SetParams{{{"count", 70'000}}});
  }
  history.step();
  twin.step();
  CHECK(history.simulation().backend() == Backend::cpu);
  CHECK(state_of(history.world()) == state_of(twin.world()));
  CHECK(history.timeline().last()->stamped.engine.device == Device{});

  history.apply(Restart{1});
  CHECK(history.simulation().backend() == Backend::gpu);
}

TEST_CASE("A failure that shows only when the GPU has finished still hands that step to the CPU") {
  GlSpy spy;
  BudgetedGpu card(GpuBudget::software());
  Simulation simulation(scene_for_a_gpu(), {.gpu = &card});
  Simulation twin(scene_for_a_gpu(), card.engine());
  simulation.step();
  twin.step();
  twin.reconfigure(on(Backend::cpu));
  twin.step();

  const Cancellation never;
  const CancellationScope scope(&never);
  simulation.apply(SetParams{});  // The step after an edit has a backup.
  spy.dispatches_run_out_of_memory = true;
  simulation.step();
  REQUIRE(simulation.backend() == Backend::cpu);
  CHECK(state_of(simulation.world()) == state_of(twin.world()));
}

TEST_CASE("Crowding that comes after the first step needs no more of the GPU's memory") {
  GlSpy spy;
  GpuBudget budget = GpuBudget::software();
  budget.loop_length = 128;
  BudgetedGpu card(budget);
  Simulation simulation(scene_of("life", {"count=2000", "radius=1", "core_radius=0.3",
                                          "world_width=40", "world_height=40"}),
                        card.engine());
  const auto step_slices_loops = [&] {
    simulation.step();
    return std::ranges::any_of(spy.take().dispatches, [](const GlSpy::Dispatch& dispatch) {
      return dispatch.shader.starts_with("grid_pairs") && dispatch.first_turn > 0;
    });
  };
  REQUIRE(!step_slices_loops());
  simulation.apply(SetParams{{{"radius", 10}}});
  spy.buffers_left = 0;
  CHECK(step_slices_loops());
}

TEST_CASE("If the particles cannot be fetched for another backend, the GPU remains the backend") {
  GlSpy spy;
  Simulation simulation(scene_of("lar", {"count=200"}), on(Backend::gpu));
  simulation.step();
  spy.context_is_lost = true;
  CHECK_THROWS_AS(simulation.reconfigure(on(Backend::cpu)), DeviceFailure);
  CHECK(simulation.options().backend == Backend::gpu);
  CHECK_THROWS_AS(simulation.prefer_device(Device{}), DeviceFailure);
  CHECK(simulation.backend() == Backend::gpu);
}

TEST_CASE("A job under which the GPU fails runs again on the CPU, before the jobs after it") {
  GlSpy spy;
  const Scene scene = scene_of("lar", {"count=200"});
  Player player(scene, on(Backend::gpu), {}, no_checkpoints);
  for (int step = 0; step < 3; ++step) player.step_once();
  player.flush();
  player.history().step();  // No frame has fetched these particles.

  spy.context_is_lost = true;
  std::shared_ptr<Moment> copy;
  player.post([&](History& history) { copy = history.simulation().copy_moment(); }, [] {});
  player.step_once();
  player.flush();
  const Player::Update update = player.take_update();
  CHECK(update.errors.empty());
  CHECK(update.done.size() == 1);
  REQUIRE(copy != nullptr);
  CHECK(copy->world.particles.read().hash() == hash_after(scene, 4));
  CHECK(player.history().world().step == 5);
}

TEST_CASE("A GPU that was asked for and fails is an error, which leaves the world as it was") {
  GlSpy spy;
  const Cancellation never;
  const CancellationScope scope(&never);
  Simulation simulation(scene_of("lar"), on(Backend::gpu));
  spy.buffers_left = 0;
  CHECK_THROWS_WITH(simulation.step(), mentions("ran out of memory"));
  CHECK(hash_of(simulation) == hash_after(scene_of("lar"), 0));
}

TEST_CASE("If the GPU loses the particles, the player replays the timeline on the CPU") {
  GlSpy spy;
  const Scene scene = scene_of("lar", {"count=200"});
  const Dab dab{{.tool = "add", .radius = 30, .strength = 5}};
  Player player(scene, on(Backend::gpu), {}, no_checkpoints);
  Simulation twin(scene, {});
  for (int step = 0; step < 6; ++step) {
    if (step == 3) {
      player.send(dab);
      twin.apply(dab);
    }
    player.step_once();
    player.flush();
    twin.step();
  }
  spy.context_is_lost = true;
  player.step_once();
  player.flush();
  const Player::Update update = player.take_update();
  CHECK(update.errors.empty());
  CHECK_THAT(update.status.value().gpu_failure.value(), mentions("0x507"));
  CHECK_THAT(update.warnings.at(0), mentions("other rounding"));
  REQUIRE(update.frames.back()->step == 7);
  twin.step();
  CHECK(state_of(player.history().world()) == state_of(twin.world()));
}

}  // namespace motes::test

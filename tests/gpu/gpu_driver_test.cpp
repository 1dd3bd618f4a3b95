#include "support/budgeted_gpu.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

Rows after_a_step(const Scene& scene, const EngineOptions& options) {
  Simulation simulation(scene, options);
  advance(simulation, 1);
  return rows_of(simulation, 4);
}

}  // namespace

TEST_CASE("Splitting the work across dispatches and groups changes no result") {
  const Scene scene =
      scene_of("life", {"count=1501", "law=tent", "world_width=10", "world_height=7", "max_speed=0",
                        "gain=0.001", "boundary=clamp"});
  const Rows expected = after_a_step(scene, {});
  for (const GpuBudget budget :
       {GpuBudget{1, 50, 0, 1, 1, 50}, GpuBudget{100'000, 256, 0, 24, 1U << 30U, 256},
        GpuBudget::hardware()}) {
    for (const Neighbors neighbors : {Neighbors::grid, Neighbors::all_pairs}) {
      BudgetedGpu accelerator(budget);
      CHECK(largest_difference(after_a_step(scene, accelerator.engine(neighbors)), expected) <
            2e-5);
    }
  }
}

TEST_CASE("The size of a submission and the length of a slice change no bit, in clumps too") {
  Rows rows;
  Random random(2, "clumps");
  for (int i = 0; i < 3000; ++i) {
    const float spread = i % 3 == 0 ? 30 : 0.1f;
    rows.push_back({spread * random.unit() + 10 * (i % 3), spread * random.unit()});
  }
  const Scene scene = with_particles(scene_of("life"), rows);
  GpuBudget small = GpuBudget::software();
  small.submission = 50'000;
  small.loop_length = 70;
  BudgetedGpu sliced(small);
  for (const Neighbors neighbors : {Neighbors::grid, Neighbors::all_pairs})
    CHECK(hash_after(scene, 3, sliced.engine(neighbors)) ==
          hash_after(scene, 3, on(Backend::gpu, neighbors)));
}

TEST_CASE("The GPU's grid repeats itself") {
  const Scene scene = scene_of("life", {"count=5000"});
  CHECK(hash_after(scene, 15, on(Backend::gpu, Neighbors::grid)) ==
        hash_after(scene, 15, on(Backend::gpu, Neighbors::grid)));
}

TEST_CASE("The GPU's scan spans hundreds of work groups") {
  const Scene scene = scene_of("life", {"count=300001", "law=tent", "world_width=3000",
                                        "world_height=2000", "boundary=clamp"});
  CHECK(largest_difference(after_a_step(scene, on(Backend::gpu)), after_a_step(scene, {})) < 1e-3);
}

TEST_CASE("Stepping on the GPU leaves the particles there, and they are drawn from there") {
  Simulation simulation(scene_of("life"), on(Backend::gpu));
  advance(simulation, 2);
  const auto frame = simulation.frame();
  CHECK(frame->device != nullptr);
  CHECK(frame->particles.size() == 0);
  CHECK(frame->count == 2000);
}

}  // namespace motes::test

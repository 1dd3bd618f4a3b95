#include "gpu/gpu_driver.hpp"

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

/// The real GPU with another budget, to reach the paths that only huge scenes or large chips take.
class BudgetedGpu final : public Accelerator {
 public:
  explicit BudgetedGpu(GpuBudget budget) : budget_(budget) {}

  std::optional<std::string> unavailable_reason() override { return gpu().unavailable_reason(); }
  bool is_hardware() override { return false; }
  std::string renderer() override { return gpu().renderer(); }
  std::size_t capacity(const Model& model) override { return gpu().capacity(model); }
  std::unique_ptr<Driver> make_driver(const Model& model, Neighbors neighbors) override {
    return make_gpu_driver(model, neighbors, budget_);
  }

 private:
  GpuBudget budget_;
};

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
       {GpuBudget{50, 1, 1, 0}, GpuBudget{256, 1U << 30U, 24, 0}, GpuBudget::hardware()}) {
    for (const Neighbors neighbors : {Neighbors::grid, Neighbors::all_pairs}) {
      BudgetedGpu accelerator(budget);
      CHECK(largest_difference(
                after_a_step(
                    scene, {.backend = Backend::gpu, .neighbors = neighbors, .gpu = &accelerator}),
                expected) < 2e-5);
    }
  }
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

#pragma once

#include "gpu/gpu_driver.hpp"
#include "support/scenes.hpp"

namespace motes::test {

/// The real GPU with another budget, to reach the paths that only huge scenes or large chips take.
class BudgetedGpu final : public Accelerator {
 public:
  explicit BudgetedGpu(GpuBudget budget) : budget_(budget) {}

  std::optional<std::string> unavailable_reason() override { return gpu().unavailable_reason(); }
  bool is_hardware() override { return true; }
  std::string renderer() override { return gpu().renderer(); }
  std::size_t capacity(const Model& model) override { return gpu().capacity(model); }
  std::unique_ptr<Driver> make_driver(const Model& model, Neighbors neighbors) override {
    return make_gpu_driver(model, neighbors, budget_);
  }

  EngineOptions engine(Neighbors neighbors = Neighbors::grid) {
    return {.backend = Backend::gpu, .neighbors = neighbors, .gpu = this};
  }

 private:
  GpuBudget budget_;
};

}  // namespace motes::test

#include "gpu/gpu.hpp"

#include <algorithm>
#include <utility>

#include "gpu/gpu_driver.hpp"
#include "gpu/law_shaders.hpp"

namespace motes {

std::optional<std::string> Gpu::obstacle() {
  if (!activate_) return obstacle_;
  try {
    std::exchange(activate_, nullptr)();
    facts_ = GlFacts::of_current_context();
    if (!facts_.computes) obstacle_ = "it needs OpenGL 4.3, and this driver has " + facts_.version;
  } catch (const std::exception& error) {
    obstacle_ = error.what();
  }
  return obstacle_;
}

std::size_t Gpu::capacity(const Model& model) {
  const std::size_t words = std::max(model.info().columns.size() + 1, sum_fields(model).size());
  return facts_.largest_buffer / (4 * words) / group_size * group_size;
}

std::unique_ptr<Driver> Gpu::make_driver(const Model& model, Neighbors neighbors) {
  return make_gpu_driver(model, neighbors,
                         facts_.is_hardware ? GpuBudget::hardware() : GpuBudget::software());
}

}  // namespace motes

#include "gpu/gpu.hpp"

#include <algorithm>
#include <utility>

#include "gpu/gpu_driver.hpp"
#include "gpu/law_shaders.hpp"

namespace motes {

std::optional<std::string> Gpu::obstacle() {
  if (!activate_) return obstacle_;
  try {
    const std::function<void()> activate = std::exchange(activate_, nullptr);
    activate();
    facts_ = GlCapabilities::of_current_context();
    if (!facts_.computes) obstacle_ = "it needs OpenGL 4.3, and this driver has " + facts_.version;
  } catch (const std::exception& error) {
    obstacle_ = error.what();
  }
  return obstacle_;
}

std::size_t Gpu::capacity(const Model& model) {
  const Law& law = *model.info().law;
  const std::size_t words = std::max(law.columns + 1 + law.scratch_columns, sum_fields(law).size());
  return facts_.max_buffer_bytes / (4 * words) / group_size * group_size;
}

std::unique_ptr<Driver> Gpu::make_driver(const Model& model, Neighbors neighbors) {
  return make_gpu_driver(model, neighbors,
                         facts_.is_hardware ? GpuBudget::hardware() : GpuBudget::software());
}

}  // namespace motes

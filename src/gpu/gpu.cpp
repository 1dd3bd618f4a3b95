#include "gpu/gpu.hpp"

#include <algorithm>
#include <utility>

#include "gpu/gpu_driver.hpp"
#include "gpu/gpu_particles.hpp"

namespace motes {

std::optional<std::string> Gpu::unavailable_reason() {
  if (!activate_) return unavailable_reason_;
  try {
    const std::function<void()> activate = std::exchange(activate_, nullptr);
    activate();
    capabilities_ = GlCapabilities::of_current_context();
    if (!capabilities_.computes)
      unavailable_reason_ = "it needs OpenGL 4.3, and this driver has " + capabilities_.version;
  } catch (const std::exception& error) {
    unavailable_reason_ = error.what();
  }
  return unavailable_reason_;
}

std::size_t Gpu::capacity(const Model& model) {
  const Law& law = *model.info().law;
  const std::size_t words = std::max(law.columns + 1 + law.scratch_columns, sum_fields(law).size());
  const std::size_t rows =
      capabilities_.max_buffer_bytes / (gl::word * words) / group_size * group_size;
  return std::max(rows / 2, rows - std::min(rows, GpuParticles::max_spare_rows));
}

std::unique_ptr<Driver> Gpu::make_driver(const Model& model, Neighbors neighbors) {
  return make_gpu_driver(model, neighbors,
                         capabilities_.is_hardware ? GpuBudget::hardware() : GpuBudget::software());
}

}  // namespace motes

#include "render/drawing_budget.hpp"

#include <algorithm>
#include <limits>

#include "gpu/gl.hpp"
#include "gpu/gl_capabilities.hpp"

namespace motes {

DrawingBudget DrawingBudget::of_current_context() {
  if (GlCapabilities::of_current_context().is_hardware) return {};
  // Nothing resets a software driver.
  return {.pixels = std::numeric_limits<std::size_t>::max(),
          .trails_on_cpu = true,
          .coarse_window = true};
}

std::size_t Submissions::room_for(std::size_t pixels) const {
  return std::max<std::size_t>(1, max_pixels_ / pixels);
}

void Submissions::spend(std::size_t pixels) {
  if (spent_ > 0 && spent_ + pixels > max_pixels_) {
    glFlush();
    spent_ = 0;
  }
  spent_ += pixels;
}

}  // namespace motes

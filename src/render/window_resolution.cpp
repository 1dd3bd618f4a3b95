#include "render/window_resolution.hpp"

#include <array>

namespace motes {
namespace {

constexpr std::array resolution_factors{1.0, 0.8, 0.64};
/// Of a frame at 30 per second, the rest goes to the steps, the trails and the panels.
constexpr double max_seconds = 0.018;
/// The next finer level has 1.56 times the pixels, and must fit with room to spare.
constexpr double seconds_to_refine = max_seconds / 2;
/// One slow picture may only have compiled a shader. Refining waits longer, so as not to flicker.
constexpr int pictures_to_coarsen = 4;
constexpr int pictures_to_refine = 60;

}  // namespace

double WindowResolution::factor() const { return resolution_factors.at(level_); }

void WindowResolution::record(double seconds) {
  slow_in_a_row_ = seconds > max_seconds ? slow_in_a_row_ + 1 : 0;
  quick_in_a_row_ = seconds < seconds_to_refine ? quick_in_a_row_ + 1 : 0;
  if (slow_in_a_row_ >= pictures_to_coarsen && level_ + 1 < resolution_factors.size()) {
    ++level_;
    slow_in_a_row_ = 0;
  } else if (quick_in_a_row_ >= pictures_to_refine && level_ > 0) {
    --level_;
    quick_in_a_row_ = 0;
  }
}

}  // namespace motes

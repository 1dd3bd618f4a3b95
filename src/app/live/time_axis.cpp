#include "app/live/time_axis.hpp"

namespace motes {

void draw_heard(const StepSeries<SoundLevels>& heard, const TimeAxis& axis, float top, float bottom,
                ImU32 tint) {
  if (heard.empty()) return;
  // A bar of a long take stands for thousands of steps, and a few of them are enough.
  constexpr std::size_t max_samples_per_bar = 8;
  const float pitch = ui::px(2);
  const float middle = (top + bottom) / 2;
  std::size_t next = heard.count_until(axis.step_at(axis.left));
  for (int bar = 0; bar < static_cast<int>(axis.width / pitch); ++bar) {
    const float x = axis.left + pitch * static_cast<float>(bar);
    const std::size_t end = heard.count_until(axis.step_at(x + pitch));
    std::uint8_t loudest = 0;
    const std::size_t stride = 1 + (end - next) / max_samples_per_bar;
    for (std::size_t i = next == end && next > 0 ? next - 1 : next; i < end; i += stride)
      loudest = std::max(loudest, heard[i].value[0]);
    next = end;
    const float reach = (middle - top) * static_cast<float>(loudest) / full_sound_level;
    if (reach > 0.25f)
      ui::canvas().AddRectFilled({x, middle - reach}, {x + pitch, middle + reach}, tint);
  }
}

}  // namespace motes

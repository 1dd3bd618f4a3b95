#pragma once

#include "app/live/path_slider.hpp"

namespace motes {

struct ReadyFormula {
  std::string title;
  std::string text;
  bool hears_sound = false;
};

/// Formulas whose size suits a slider, or for no slider a color. `base` is the key's own value.
std::vector<ReadyFormula> ready_formulas(const std::optional<PathSlider>& slider, double base,
                                         std::optional<int> controller);

}  // namespace motes

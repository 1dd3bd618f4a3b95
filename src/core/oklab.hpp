#pragma once

#include "motes/drawing.hpp"

namespace motes {

/// A color in Björn Ottosson's Oklab (2020), where distance matches the difference that people see.
struct Oklab {
  float lightness = 0;  ///< From 0 (black) to 1 (white).
  float a = 0;          ///< From green to red.
  float b = 0;          ///< From blue to yellow.
};

Oklab to_oklab(Color color);
/// Channels that a screen cannot show are clipped.
Color to_color(Oklab color);

}  // namespace motes

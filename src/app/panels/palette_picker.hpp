#pragma once

#include <optional>

#include "app/ui/widgets.hpp"
#include "motes/palette.hpp"

namespace motes {

/// Fills a rectangle with the palette's colors.
void draw_palette(const Palette& palette, ui::Rect place);

/// A dropdown that shows the palettes as swatches. Returns the one that the user has just chosen.
std::optional<Value> pick_palette(const Value& value, float width);

}  // namespace motes

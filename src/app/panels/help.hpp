#pragma once

#include "app/ui/widgets.hpp"
#include "motes/model.hpp"

namespace motes {

/// What the model is, and what the mouse and the keys do. `open` is cleared when the user closes
/// it.
void draw_help(const Model& model, bool& open);

/// Three hints for a first launch. Returns whether the user has dismissed them.
bool draw_hints(ui::Rect viewport);

}  // namespace motes

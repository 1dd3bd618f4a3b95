#pragma once

#include "motes/model.hpp"

namespace motes {

/// What the model is, and what the mouse and the keys do. `open` is cleared when the user closes
/// it.
void draw_help(const Model& model, bool& open);

}  // namespace motes

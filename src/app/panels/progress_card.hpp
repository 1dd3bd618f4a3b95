#pragma once

#include "app/darkroom.hpp"
#include "app/ui/widgets.hpp"

namespace motes {

/// What the darkroom is working on, with a way to stop it.
void draw_progress(Darkroom& darkroom, ui::Rect stage);

}  // namespace motes

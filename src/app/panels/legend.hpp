#pragma once

#include "app/session/session.hpp"

namespace motes {

/// The model's legend and captions, and the next timed event, over a corner of the world.
void draw_legend(const Session& session, ui::Rect viewport);

}  // namespace motes

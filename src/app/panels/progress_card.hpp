#pragma once

#include "app/capture/render_queue.hpp"
#include "app/ui/widgets.hpp"

namespace motes {

/// The progress of the render queue's current job, with a button that cancels it.
void draw_progress(RenderQueue& render_queue, ui::Rect viewport);

}  // namespace motes

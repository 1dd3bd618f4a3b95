#pragma once

#include <vector>

#include "core/style.hpp"
#include "motes/model.hpp"

namespace motes {

/// Values by row that the sprites refer to as columns behind the model's own.
using ColorColumns = std::vector<std::vector<float>>;

/// Carries out `view.color_by` and `view.palette` on the drawing's sprites. Only coloring by
/// density or by cluster returns columns, and fetches the particles from the GPU.
ColorColumns color_sprites(const Model& model, const World& world, const Style& style,
                           Drawing& drawing);

}  // namespace motes

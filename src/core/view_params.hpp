#pragma once

#include "motes/model.hpp"

namespace motes {

/// The parameters of the renderer and the camera, which every model has.
std::vector<Param> common_view_params(const ModelInfo& info);

}  // namespace motes

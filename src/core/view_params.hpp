#pragma once

#include <array>

#include "motes/model.hpp"

namespace motes {

inline constexpr std::array style_names{"own", "disc", "soft", "sphere", "streak", "liquid"};
inline constexpr std::array color_by_names{"own",     "species", "speed",  "heading",
                                           "density", "depth",   "cluster"};
inline constexpr std::array tone_names{"auto", "film", "vivid"};

/// The parameters of the picture and the camera that every model has, but for those that it has
/// declared already.
std::vector<Param> common_view_params(const ModelInfo& info);

/// Appends the stock choices to a `view.color_by` that the model has declared with `is_stock`.
void add_stock_color_choices(ModelInfo& info);

}  // namespace motes

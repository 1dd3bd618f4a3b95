#pragma once

#include "motes/model.hpp"

namespace motes::silk {

const Model& model();
ParamTable param_table();

/// The unit square and the margin in which threads come and go.
inline constexpr Box field_box{{-0.1f, -0.1f}, {1.1f, 1.1f}};

struct FlowSample {
  Vec3 velocity;
  float vorticity;
  float psi;
};

/// The stream function's flow at a point, at the world's present time.
using FlowField = std::function<FlowSample(Vec3)>;
FlowField flow_of(const World& world);

/// The colors from clockwise to counterclockwise vorticity.
std::vector<Color> vorticity_palette(const Params& params);
void add_overlays(const World& world, Drawing& drawing);

}  // namespace motes::silk

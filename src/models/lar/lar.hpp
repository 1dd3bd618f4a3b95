#pragma once

#include "motes/model.hpp"

namespace motes::lar {

/// Particles closer than this many radii count as linked in the measures.
inline constexpr float link_radii = 2.6f;
inline constexpr std::size_t min_cluster_size = 4;

const Model& model();
Fate fate_of(const World& world);

ParamTable param_table();

/// The distance beyond which two particles ignore each other; infinite without ranges.
float reach_of(const Params& params);

/// Draws each particle's total attraction in green, and its total repulsion in red.
void add_force_arrows(const World& world, Drawing& drawing);

}  // namespace motes::lar

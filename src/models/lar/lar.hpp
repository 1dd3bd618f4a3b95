#pragma once

#include "motes/model.hpp"

namespace motes::lar {

/// Particles closer than this many radii count as linked in the measures.
inline constexpr float link_radii = 2.6f;
inline constexpr std::size_t min_cluster_size = 4;

const Model& model();
Fate fate_of(const World& world);

ParamTable param_table(std::size_t dimensions);
/// Puts the particles into the start shape.
void lay_out(World& world);

/// The distance beyond which two particles ignore each other; infinite without ranges.
float reach_of(const Params& params);

/// Takes the pass one particle at a time in the order of their ids, each seeing those before it
/// where they have moved to.
void run_sequentially(const Pass& pass, Particles& particles);

/// Draws each particle's total attraction in green, and its total repulsion in red.
void add_force_arrows(const World& world, Drawing& drawing);

}  // namespace motes::lar

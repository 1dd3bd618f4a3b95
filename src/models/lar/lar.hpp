#pragma once

#include "motes/model.hpp"

namespace motes::lar {

const Model& model();
Fate judge_lar(const World& world, std::span<const double> measures);

ParamTable param_table();

/// The distance beyond which two particles ignore each other; infinite without ranges.
float reach_of(const Params& params);

/// For each particle, its summed attraction in green and its summed repulsion in red.
void add_force_arrows(const World& world, Drawing& drawing);

}  // namespace motes::lar

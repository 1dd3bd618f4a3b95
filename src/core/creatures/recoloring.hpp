#pragma once

#include "core/creatures/commands.hpp"
#include "motes/creatures.hpp"

/// The species of a selection, and the colors of species that are added for it.
namespace motes {

/// The species that these particles have, in ascending order; none if the model has no species.
std::vector<int> species_among(const ModelInfo& info, const Particles& particles);

/// For each species, its number under the plan. Those that are not listed keep theirs.
std::vector<int> renumbering(std::span<const int> species, const SpeciesPlan& plan);

/// The edit of the look that keeps the present species' colors, and adds these behind them.
Change with_further_colors(const ModelInfo& info, const Params& params,
                           std::span<const Color> colors);

/// `count` bright colors that are as far as can be from those of the present species.
std::vector<Color> unused_colors(const ModelInfo& info, const Params& params, std::size_t count);

}  // namespace motes

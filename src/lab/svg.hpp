#pragma once

#include <span>

#include "lab/figure.hpp"

/// Figures as SVG files, dark on white, with text that stays text.
namespace motes {

/// One below the other, under the first one's title and caption. There must be at least one.
std::string figures_svg(std::span<const Figure> figures);
inline std::string figure_svg(const Figure& figure) { return figures_svg({&figure, 1}); }

std::string heat_map_svg(const HeatMap& map);

}  // namespace motes

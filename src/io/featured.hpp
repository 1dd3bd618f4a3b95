#pragma once

#include <array>

namespace motes {

/// The presets that the gallery opens on. Neighbors differ in model, color and mood.
inline constexpr std::array featured_presets{
    "lar/glaze",       "rule/flow",      "life/serpents",      "silk/gold-leaf",
    "flock/starlings", "life/fireworks", "lar/berries",        "rule/lenia",
    "rule/galaxy",     "life/beads",     "swarm/great-flocks", "silk/crayons"};

/// What the window shows when nothing at all is asked of it.
inline constexpr const char* opening_preset = featured_presets.front();

}  // namespace motes

#pragma once

#include "play/creature_actions.hpp"

namespace motes::test {

inline Scene in_three_dimensions(const Scene& scene) { return edited(scene, {{"dimensions", 3}}); }

/// The kinds of `handle_creatures`.
inline constexpr int creature_edit_kinds = 10;

/// Does one thing that a user might do with Select, a stamp or Walls, as one gesture. Returns false
/// if it was refused, or there was nothing to do it to.
bool handle_creatures(History& history, int kind, std::span<const Stamp> stamps, Random& random,
                      History::Gesture gesture);

}  // namespace motes::test

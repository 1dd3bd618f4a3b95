#pragma once

#include "core/creatures/stamp.hpp"
#include "play/history.hpp"

/// What the user does to creatures that takes more than one command. The gesture must not be zero,
/// so that they are undone together. Both throw InputError if they are refused.
namespace motes {

/// Returns the ids of the new particles.
ParticleIds place_stamp(History& history, const Stamp& stamp, Vec3 at, Bring bring,
                        History::Gesture gesture);

/// Gives the selection species of its own, which behave as the old ones do but have other colors.
void give_own_colors(History& history, const std::shared_ptr<const ParticleIds>& ids,
                     History::Gesture gesture);

}  // namespace motes

#pragma once

#include <span>

#include "models/crowd/rules.hpp"

/// Tells a locked crowd from a slow one. Walkers may shuffle forever in a lock, so motion proves
/// nothing. A corridor makes *progress* when one of its walkers leaves, or comes nearer to it than
/// any has since the last one left. The records live in the world's scalars, under the number of
/// the corridor's first group. A group's exits together count as one corridor.
namespace motes::crowd::progress {

/// To be called at the start of each step.
void watch(World& world, const Rules& rules);
/// Starts a corridor's record anew.
void forget(World& world, std::size_t first_group);
/// The same for all corridors, if an edit has made their records meaningless.
void forget_outdated(World& world, const Params& before);

/// Says that the crowd is locked and offers `unjam`, or says nothing.
std::vector<Advice> advice(const World& world);

/// The last resort of `unjam`, for walkers who are wedged in too tightly to give way. If all
/// corridors are locked, the foremost walker squeezes past the others, to the first free cell of
/// its way that counts as progress. There always is one, at the latest outside, so no lock lasts.
void squeeze_past_if_locked(World& world, const Rules& rules, const StepContext& context,
                            std::span<Proposal> proposals);

}  // namespace motes::crowd::progress

#pragma once

#include "models/lattice/agents.hpp"

/// The crowd's bookkeeping, which lives in the world's scalars.
namespace motes::crowd::tally {

/// Walkers that went out through a corridor.
inline constexpr const char* left = "left";
/// How many ids have been given out. They are never used again, so that a trajectory's id is one
/// person.
inline constexpr const char* ids = "ids";
/// Walkers that an edit took off the floor. They count as never having entered.
inline constexpr const char* dropped = "dropped";

/// How many of a group have entered.
inline std::string admitted(std::size_t group) { return "admitted_" + std::to_string(group); }
/// A group's inflow, summed over the steps, minus what has entered. Whole rates thus add up
/// exactly.
inline std::string credit(std::size_t group) { return "credit_" + std::to_string(group); }

inline double entered(const World& world) { return world.scalar(ids) - world.scalar(dropped); }

/// To be called at the start of each step.
void note_for_outflow(World& world);
/// Walkers leaving per second of playback, over the last five to six such seconds.
double outflow(const World& world);

double waiting_share(const Particles& walkers);

}  // namespace motes::crowd::tally

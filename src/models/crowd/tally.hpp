#pragma once

#include "models/lattice/agents.hpp"

/// The crowd's bookkeeping, which lives in the world's scalars.
namespace motes::crowd::tally {

/// Walkers that went out through a corridor or an exit.
inline constexpr const char* left = "left";
/// How many ids have been given out. They are never used again, so that a trajectory's id is one
/// person.
inline constexpr const char* ids = "ids";
/// Walkers that an edit took off the floor. They count as never having entered.
inline constexpr const char* dropped = "dropped";
/// Walkers that were to be placed at the start, but found no room.
inline constexpr const char* unplaced = "unplaced";
/// The step after the last one in which anybody was on the floor or still to come.
inline constexpr const char* occupied_until = "occupied_until";

/// How many of a group have entered.
inline std::string admitted(std::size_t group) { return "admitted_" + std::to_string(group); }
/// A group's inflow, summed over the steps, minus what has entered. Whole rates thus add up
/// exactly.
inline std::string credit(std::size_t group) { return "credit_" + std::to_string(group); }

inline double entered(const World& world) { return world.scalar(ids) - world.scalar(dropped); }

/// Keeps what `recent_rate` needs of a scalar. To be called in each step, before that grows.
void note_for_rate(World& world, const char* total);
/// How much a scalar has grown per second of playback, over the last five to six such seconds, but
/// not from before the step `since`.
double recent_rate(const World& world, const char* total, double since = 0);
/// Walkers leaving per second of playback.
inline double outflow(const World& world) { return recent_rate(world, left); }

/// Whether nobody is on the floor, and nobody is still to come.
bool is_empty(const World& world);
/// To be called at the start of each step.
void note_occupancy(World& world);
/// In physical seconds. It counts on until the floor is empty.
double time_to_empty(const World& world);

double waiting_share(const Particles& walkers);

}  // namespace motes::crowd::tally

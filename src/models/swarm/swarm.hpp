#pragma once

#include "models/lattice/field.hpp"
#include "motes/model.hpp"

namespace motes::swarm {

const Model& model();

ParamTable param_table();

namespace columns {
enum : std::size_t {
  x,
  y,
  vx,
  vy,
  species,   ///< 1 for a manipulator.
  heading,   ///< A lattice::Direction.
  hurried,   ///< Whether it moved twice for a reason of its own, which boids that see it copy.
  rule,      ///< The Rule that decided its last move.
  collided,  ///< Whether it shows the green mark.
  course_x,  ///< A running mean of the velocity, without the jitter of single steps.
  course_y,
  bearing,  ///< The course's angle in eighths of a turn, for the color.
};
}

/// Scalars: the goal's angle in turns, and the start of the keys that hold one boid's path.
inline constexpr const char* goal_turns_key = "goal_turns";
inline constexpr const char* path_prefix = "path_";

/// What decides a move, from the highest rank down.
enum class Rule : std::uint8_t {
  none,
  standstill,
  boundary,
  pointer,
  separation,
  manipulation,
  alignment,
  cohesion,
  persistence,
};

inline lattice::Field field_of(const Params& params) {
  return lattice::field_of(params, !params["margin_stop"].flag());
}

inline lattice::Direction heading_of(const Particles& boids, std::size_t row) {
  return static_cast<lattice::Direction>(boids[columns::heading][row]);
}

inline bool is_manipulator(const Particles& boids, std::size_t row) {
  return boids[columns::species][row] != 0;
}

Stepper make_stepper();

Drawing draw_swarm(const World& world);

}  // namespace motes::swarm

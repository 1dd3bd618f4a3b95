#pragma once

#include "models/lattice/field.hpp"
#include "motes/model.hpp"

namespace motes::crowd {

const Model& model();

ParamTable param_table();

/// The playback clock, by which `inflow` and `outflow` count.
inline constexpr int steps_per_second = 30;
inline constexpr std::size_t max_walls = 4096;

/// The physical scale and clock, of trajectories: a body is this wide, and a free walker covers
/// that in this time.
inline constexpr double body_meters = 0.4;
inline constexpr double body_seconds = 0.3;
/// The physical time of a step.
inline double step_seconds(const Params& params) {
  return body_seconds / params["body_size"].number();
}

namespace columns {
enum : std::size_t {
  x,
  y,
  vx,
  vy,
  species,  ///< Its group's place in `groups`.
  state,    ///< A State.
  heading,  ///< The lattice::Direction of its last step.
  aim,      ///< Where in its corridor it aims, from 0 to under 1, so that corridors can be moved.
  wait,     ///< The steps that it has yet to wait.
  retreat,  ///< The steps that it has yet to retreat.
};
}

enum class State : std::uint8_t { free, evading, waiting };

inline State state_of(const Particles& walkers, std::size_t row) {
  return static_cast<State>(walkers[columns::state][row]);
}

inline std::size_t group_of(const Particles& walkers, std::size_t row) {
  return static_cast<std::size_t>(walkers[columns::species][row]);
}

Stepper make_stepper(const Params& params);

Drawing draw_crowd(const World& world);

}  // namespace motes::crowd

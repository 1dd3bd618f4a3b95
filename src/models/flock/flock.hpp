#pragma once

#include "motes/model.hpp"

namespace motes::flock {

/// The columns after position and velocity, as in flock.law.
namespace column {
enum : std::size_t {
  species = 6,
  heading,
  crowding = 10,
  tightness,
  drive,
  slowest,
  fastest,
  neighbors,
  size,
  slot_x,
  slot_y,
  settled
};
}

/// Scalars: the prey eaten so far, and the index of the attractor that is being dragged.
inline constexpr const char* caught_key = "caught";
inline constexpr const char* grabbed_key = "grabbed_attractor";

const Model& model();
ParamTable param_table();

inline bool is_predator(const Particles& birds, std::size_t row) {
  return birds[column::species][row] != 0;
}
inline Vec3 point_of(const Value& list) { return {list[0].real(), list[1].real(), list[2].real()}; }

// birds.cpp: adding and removing birds.
/// Fills in every column of a bird but its position, velocity and species.
void initialize_bird(const World& world, Particles& birds, std::size_t row);
/// Adds or removes birds of one species until there are `count`.
void set_population(World& world, bool predators, std::size_t count);
std::size_t population(const Particles& birds, bool predators);
void remove_eaten(World& world);

// attractors.cpp
std::vector<Tool> attractor_tools();
/// Returns false if the brush is none of those tools.
bool edit_attractors(World& world, const Brush& brush);
void draw_attractors(const Params& params, Drawing& drawing);

// measures.cpp
std::vector<Measure> measure_list();
std::vector<double> measure_flock(const World& world);

}  // namespace motes::flock

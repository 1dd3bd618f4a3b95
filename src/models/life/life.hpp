#pragma once

#include "core/matrix.hpp"
#include "core/species.hpp"
#include "motes/model.hpp"

namespace motes::life {

inline constexpr std::size_t species_column = 4;

const Model& model();
ParamTable param_table();

inline Vec3 world_size(const Params& params) {
  return {params["world_width"].real(), params["world_height"].real()};
}
/// Zero unless the world wraps.
inline Vec3 period_of(const Params& params) {
  return params["boundary"].text() == "wrap" ? world_size(params) : Vec3{};
}
inline std::size_t species_count(const Params& params) {
  return static_cast<std::size_t>(params["species"].integer());
}

// forces.cpp: from parameters to the law.
Stepper make_stepper(const Params& params);
/// The largest radius of any pair.
float reach_of(const Params& params);
std::vector<Vec3> force_curve(const Params& params, std::size_t mover, std::size_t neighbor);
/// Brings the particles inside a closed world, as a step would.
void confine(World& world);

// species.cpp: the parameters that go by species, kept in step with each other.
const Species& species();
void settle_species(Params& params, std::uint64_t seed);
void revise_species(const Params& params, std::vector<Change>& changes, std::uint64_t seed);
/// Extends an edit that adds species, so that they get particles and passes to move in.
void provide_for_new_species(const Params& params, std::vector<Change>& changes);
/// Gives the particles from `first` on their species, in turn or by `species_shares`.
void deal_species(World& world, std::size_t first = 0);
void adapt_species(World& world, const Params& before);

// generators.cpp, layouts.cpp, palettes.cpp: the choices, by name.
std::vector<std::string> generator_names();
Matrix generate_matrix(const Params& params, std::size_t species, Random random);
std::vector<std::string> layout_names();
void lay_out(World& world);
std::vector<std::string> palette_names();
std::vector<Color> species_colors(const Params& params);

// fate.cpp
Fate fate_of(const World& world);

// matrix_files.cpp
std::vector<FileFormat> matrix_formats();

}  // namespace motes::life

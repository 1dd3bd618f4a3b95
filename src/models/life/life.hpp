#pragma once

#include "motes/matrix.hpp"
#include "motes/model.hpp"
#include "motes/roles.hpp"
#include "motes/shape.hpp"
#include "motes/space.hpp"
#include "motes/species.hpp"

namespace motes::life {

/// The species follows the position and the velocity.
inline std::size_t species_column(const Particles& particles) { return 2 * particles.dimensions(); }

const Model& model();
ParamTable param_table(std::size_t dimensions);

inline Vec3 world_size(const Params& params) {
  return {params["world_width"].real(), params["world_height"].real(),
          dimensions_in(params) == 3 ? params["world_depth"].real() : 0};
}
/// The keys of the world's sides.
inline std::span<const char* const> size_keys(const Params& params) {
  static constexpr std::array keys{"world_width", "world_height", "world_depth"};
  return std::span(keys).first(dimensions_in(params));
}
/// The world's box, which in an open world only says where the particles start.
inline Domain domain_of(const Params& params) {
  const bool wraps = params["boundary"].text() == "wrap";
  return {{{}, world_size(params)}, {wraps, wraps, wraps && dimensions_in(params) == 3}};
}

/// Nothing for an open world.
inline std::optional<Domain> closed_domain_of(const Params& params) {
  if (params["boundary"].text() == "open") return std::nullopt;
  return domain_of(params);
}

/// The radii of each pair of species: its own if there is a matrix of them, else the common ones.
class PairRadii {
 public:
  explicit PairRadii(const Params& params)
      : outer_(params["radii"]),
        core_(params["core_radii"]),
        common_outer_(params["radius"].number()),
        common_core_(params["core_radius"].number()) {}

  bool vary() const { return !outer_.list().empty() || !core_.list().empty(); }
  double outer(std::size_t i, std::size_t j) const {
    return outer_.list().empty() ? common_outer_ : outer_[i][j].number();
  }
  double core(std::size_t i, std::size_t j) const {
    return core_.list().empty() ? common_core_ : core_[i][j].number();
  }

 private:
  Value outer_, core_;
  double common_outer_, common_core_;
};

inline bool has_formula(const Params& params) { return params["law"].text() == "formula"; }

// forces.cpp: turns the parameters into passes of the law.
Stepper make_stepper(const Params& params);
/// The largest radius of any pair.
float reach_of(const Params& params);
std::vector<Vec3> force_curve(const Params& params, std::size_t mover, std::size_t neighbor);
/// The pulls that the plot should span, if the matrix spans these values.
Range pull_range(const Params& params, Range matrix);
/// Brings the particles inside a closed world, as a step would.
void confine(World& world);

// species.cpp: the parameters that life has for each species, beyond those with a role.
const Species& species();
/// Throws InputError unless they all fit the number of species.
void check_species_params(const Params& params);
/// Adds what an edit of the palette or the generator entails.
void reset_generated_values(const Params& params, std::vector<Change>& changes);
/// Adds the changes that fit them to a new number of species.
void resize_species_params(const Params& params, std::vector<Change>& changes);
/// Extends an edit that adds species, so that they get particles and passes to move in.
void provide_for_new_species(const Params& params, std::vector<Change>& changes);
/// Gives the particles from row `first` on their species, in turn or by `species_shares`.
void assign_species_by_shares(World& world, std::size_t first = 0);

// generators.cpp, layouts.cpp, palettes.cpp: the choices of those parameters.
std::vector<std::string> generator_names();
Matrix generate_matrix(const Params& params, std::size_t species, Random random);
std::vector<std::string> layout_names();
void lay_out(World& world);
std::vector<std::string> palette_names();
std::vector<Color> palette_colors(const Params& params, std::size_t count);

// fate.cpp
Fate fate_of(const World& world);
/// Offers a smaller world if that of a 3-D scene is too empty for anything to form.
std::vector<Advice> advice_on_density(const Params& params);

// matrix_files.cpp
std::vector<FileFormat> matrix_formats();

}  // namespace motes::life

#pragma once

#include "motes/matrix.hpp"
#include "motes/model.hpp"

/// Species that the user can add, remove and recolor, with a matrix of how each reacts to each.
namespace motes {

/// Declares the parameters `species`, `matrix` and `colors` with their roles, as one section of the
/// panel. With these and a column named `species`, a model has the matrix editor, and the default
/// hooks of `Model` keep the three and the particles consistent. The matrix starts
/// empty, and so is generated from the seed.
void add_species_params(ParamTable& table, int default_count);

/// What the matrix editor needs to know beyond the declarations. Every function has a default, so
/// a model derives from it only to do something differently; see `ModelInfo::species`.
class Species {
 public:
  /// The force between two species, for the editor's plot.
  struct ForceCurve {
    std::vector<Vec3> points{};  ///< The pull (y) against the distance (x); none for no plot.
    Range range{};               ///< The pulls that the plot shows, the same for every pair.
  };

  virtual ~Species() = default;

  /// The colors of `count` species that have none of their own.
  virtual std::vector<Color> default_colors(const Params& params, std::size_t count) const;
  /// The values that suit the matrix parameter `key`. By default that is the slider's range of its
  /// cells, or without one their limits.
  virtual Range default_range(const Params& params, std::string_view key) const;
  /// A new value with `side` rows for the matrix parameter `key`. By default its cells are uniform
  /// in `default_range`. Scenes with an empty matrix rely on the result, so it must never change.
  virtual Matrix generate(const Params& params, std::string_view key, std::size_t side,
                          Random random) const;
  /// How a particle of the species `mover` is pulled toward one of `neighbor`. Empty by default.
  virtual ForceCurve force_curve(const Params& params, std::size_t mover,
                                 std::size_t neighbor) const;
  /// The changes that take one species out. By default they cover the count, the colors and every
  /// matrix that has a row for each species.
  virtual std::vector<Change> removal(const Params& params, std::size_t species) const;

  /// One color for each species: its own if it has one, and otherwise the default.
  std::vector<Color> colors(const Params& params) const;
  /// The colors that the picture shows: those of `view.palette` if one is chosen, or else `colors`.
  std::vector<Color> shown_colors(const Params& params) const;
};

/// The model's own `Species`, or the default one.
const Species& species_of(const ModelInfo& info);

/// `count` colors from a list of stops. They are the first stops as they are, unless there are too
/// few or `blend` is set; then they are spread evenly along the gradient through all stops.
std::vector<Color> colors_from_stops(std::span<const Color> stops, std::size_t count, bool blend);

/// The change that shows one species in a color and the others as before. It needs a parameter with
/// `Role::species_colors`. While `view.palette` overrides that, the change is to the palette.
Change recolored(const ModelInfo& info, const Params& params, std::size_t species, Color color);

/// Takes one species out of the world; its particles join the others at random. It does nothing if
/// there is no such species, or no other.
void remove_species(const Model& model, World& world, std::size_t species);

/// Follows a change in the number of species. As few particles as possible change theirs, so that
/// what has formed lives on.
void adapt_species(const ModelInfo& info, World& world, const Params& before);

/// Gives the particles from row `first` on a species each, in turn by their ids.
void assign_species(const ModelInfo& info, World& world, std::size_t first = 0);

/// The number of species once `changes` are applied. A given matrix overrules a given count.
std::size_t species_count_after(const Params& params, std::span<const Change> changes);

}  // namespace motes

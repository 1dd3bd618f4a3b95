#pragma once

#include "motes/model.hpp"

namespace motes {

/// What the matrix editor and the tools need to know of a model whose species the user can edit.
class Species {
 public:
  struct ForceCurve {
    std::vector<Vec3> points;  ///< The pull (y) against the distance (x).
    Range usual;               ///< Of the pulls of all pairs.
  };

  virtual ~Species() = default;

  /// One for each species.
  virtual std::vector<Color> colors(const Params& params) const = 0;
  virtual std::vector<Change> recolored(const Params& params, std::size_t species,
                                        Color color) const = 0;

  /// Its particles join the other species.
  virtual void remove(World& world, std::size_t species) const = 0;

  /// The values that suit a matrix parameter, given the others.
  virtual Range usual_range(const Params& params, std::string_view key) const = 0;
  /// A fresh value for a matrix parameter.
  virtual Value generate(const Params& params, std::string_view key, Random random) const = 0;
  virtual ForceCurve force_curve(const Params& params, std::size_t mover,
                                 std::size_t neighbor) const = 0;
};

}  // namespace motes

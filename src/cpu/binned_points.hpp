#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "core/bin_sort.hpp"
#include "core/kit/tallies.hpp"

namespace motes {

/// Positions sorted into the bins of a grid in x and y. A point's *index* is its place in that
/// order. Points outside the grid count as in the nearest bin.
class BinnedPoints {
 public:
  /// Two whole vectors are loaded, also at the very end.
  static constexpr std::size_t padding = 16;

  struct Axis {
    float origin = 0;
    float bins_per_unit = 0;
    std::uint32_t bins = 1;

    /// It never falls as the coordinate rises, so rounding cannot hide a point from a search.
    std::uint32_t bin_of(float coordinate) const {
      const float bin = std::max(0.0f, (coordinate - origin) * bins_per_unit);
      return static_cast<std::uint32_t>(
          static_cast<int>(std::min(bin, static_cast<float>(static_cast<int>(bins) - 1))));
    }
  };

  /// The bins suit searches as far as `reach`.
  BinnedPoints(const Particles& particles, float reach, const Domain& domain);

  std::size_t size() const { return sort_.order().size(); }
  bool is_spatial() const { return !coordinates_[2].empty(); }
  const Axis& axis(std::size_t number) const { return axes_[number]; }
  const float* coordinates(std::size_t axis) const { return coordinates_[axis].data(); }
  /// The index at which each bin starts, row by row, and the number of points at the end.
  const std::uint32_t* starts() const { return sort_.starts().data(); }
  const Domain& domain() const { return domain_; }

 private:
  Domain domain_;
  std::array<Axis, 2> axes_;
  BinSort sort_;
  std::array<std::vector<float>, 3> coordinates_;
};

// The searches. Each gives up, and returns nothing, where the bins hold so many points that a tree
// would be quicker. A result never depends on the number of threads.

/// For each point, the lowest index in its cluster.
std::optional<std::vector<std::uint32_t>> label_clusters(const BinnedPoints& points, float link);
std::optional<std::vector<SpacingTally>> tally_spacing(const BinnedPoints& points, float link);
/// The total of the other points within `radius`, around evenly spread samples.
std::optional<std::size_t> count_neighbors(const BinnedPoints& points, float radius,
                                           std::size_t samples);

}  // namespace motes

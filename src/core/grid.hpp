#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "motes/domain.hpp"

namespace motes {

/// Factors that keep rounding from losing a neighbor. Saved timelines depend on their values.
namespace reach_margin {
/// Cells are searched this far.
inline constexpr float search = 1.00001f;
/// Candidates are kept up to this squared distance. It is the square of `search`.
inline constexpr float search_squared = 1.00002f;
/// Cells are cut for this reach. It is well above `search`, so that rounding never adds a row.
inline constexpr double cell = 1.001;
/// A periodic axis needs this many reaches, just over two `cell`s, to tell images apart by cell.
inline constexpr float shortest_period = 2.01f;
}  // namespace reach_margin

/// Which periodic image of the world: -1, 0 or 1 periods along each axis.
struct PeriodicImage {
  std::int8_t x = 0, y = 0, z = 0;
  std::int8_t unused = 0;  ///< Lets two be compared as one word.

  bool operator==(const PeriodicImage& other) const {
    return std::bit_cast<std::uint32_t>(*this) == std::bit_cast<std::uint32_t>(other);
  }
};

/// Consecutive sorted particles that may be neighbors, and the image in which they are.
struct Run {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  PeriodicImage image;
};

/// Cuts space into rows, and each row into narrow bins along x. Sorted by bin, the neighbors of any
/// small box are one contiguous run in each nearby row. Points outside the bounds count as in the
/// nearest bin.
///
/// The cut depends only on the arguments, never on threads or vector width: it fixes the order in
/// which forces are summed.
class Grid {
 public:
  struct Shape {
    Domain domain{};  ///< In open space, its box holds the bulk of the particles.
    std::size_t dimensions = 2;
    float reach = 0;  ///< Infinite for a single bin, which is all pairs.
    std::size_t count = 0;
    std::size_t layers = 1;
  };

  explicit Grid(const Shape& shape);

  std::size_t bins_per_row() const { return static_cast<std::size_t>(axes_[0].cells); }
  std::size_t rows_per_layer() const {
    return static_cast<std::size_t>(axes_[1].cells) * static_cast<std::size_t>(axes_[2].cells);
  }
  std::size_t bins_per_layer() const { return bins_per_row() * rows_per_layer(); }
  std::size_t bins() const { return bins_per_layer() * layers_; }

  /// The period of an axis that is too short for runs to tell a particle's images apart, else 0.
  /// The pair loop must then take the minimum image itself.
  float short_period(std::size_t axis) const { return axes_[axis].short_period; }
  bool has_short_period() const { return has_short_period_; }

  /// What to add to a position to get that of its image.
  Vec3 shift_to(PeriodicImage image) const {
    return {static_cast<float>(image.x) * axes_[0].period,
            static_cast<float>(image.y) * axes_[1].period,
            static_cast<float>(image.z) * axes_[2].period};
  }

  /// Writes the bin within its layer of each point from `begin` to `end`.
  void locate(const std::array<const float*, 3>& coordinates, std::size_t begin, std::size_t end,
              std::uint32_t* bins) const;

  /// The runs, kept in `storage`, that hold every point of a layer within `reach` of the box. Any
  /// one point of the box meets its neighbors in the same order, however large the box.
  std::span<const Run> find_runs(const Box& box, float reach, std::size_t layer,
                                 std::span<const std::uint32_t> bin_starts,
                                 std::vector<Run>& storage) const {
    const std::size_t count = append_runs(box, reach, layer, bin_starts, storage, 0);
    return {storage.data(), count};
  }
  /// The same, after the first `kept` runs of `storage`. Returns how many there are then.
  std::size_t append_runs(const Box& box, float reach, std::size_t layer,
                          std::span<const std::uint32_t> bin_starts, std::vector<Run>& storage,
                          std::size_t kept) const;

 private:
  struct Axis {
    float origin = 0;
    float cells_per_unit = 0;
    int cells = 1;
    float period = 0;  ///< Not zero if runs continue on the other side.
    float short_period = 0;
    float slack = 0;  ///< Covers the rounding of `locate`, in cells.

    float cell_at(float coordinate) const { return (coordinate - origin) * cells_per_unit; }
    /// The image that a cell from `cells_between` lies in.
    std::int8_t image_of(int cell) const {
      return static_cast<std::int8_t>(cell < 0 ? -1 : (cell >= cells ? 1 : 0));
    }
    std::array<int, 2> cells_between(float low, float high, float margin) const;
  };

  std::array<Axis, 3> axes_;
  std::size_t dimensions_;
  std::size_t layers_;
  bool has_short_period_ = false;
};

/// Lowers the numbers of cells along the axes, the largest first, to at most `max_cells` in all.
void coarsen(std::array<double, 3>& cells, double max_cells);

}  // namespace motes

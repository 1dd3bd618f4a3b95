#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "motes/geometry.hpp"

namespace motes {

/// Consecutive sorted particles that may be neighbors, and where their image stands in a wrapped
/// world.
struct Run {
  std::uint32_t begin;
  std::uint32_t end;
  float shift_x;
  float shift_y;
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
    Box bounds{};
    std::size_t dimensions = 2;
    bool wraps = false;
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

  /// The world's length along a wrapped axis that is too short for runs to tell a particle's images
  /// apart, else 0. The pair loop must then take the nearest image itself.
  float fold(std::size_t axis) const { return axes_[axis].fold; }

  /// Writes the bin within its layer of each point from `begin` to `end`.
  void locate(const std::array<const float*, 3>& coordinates, std::size_t begin, std::size_t end,
              std::uint32_t* bins) const;

  /// The runs, kept in `room`, that hold every point of a layer within `reach` of the box. Any one
  /// point of the box meets its neighbors in the same order, however large the box.
  std::span<const Run> find_runs(const Box& box, float reach, std::size_t layer,
                                 std::span<const std::uint32_t> bin_starts,
                                 std::vector<Run>& room) const;

 private:
  struct Axis {
    float origin = 0;
    float cells_per_unit = 0;
    int cells = 1;
    float period = 0;  ///< Not zero if runs continue on the other side.
    float fold = 0;
    float slack = 0;  ///< Covers the rounding of `locate`, in cells.

    float cell_at(float coordinate) const { return (coordinate - origin) * cells_per_unit; }
    std::array<int, 2> cells_between(float low, float high, float margin) const;
  };

  std::array<Axis, 3> axes_;
  std::size_t dimensions_;
  std::size_t layers_;
};

/// Lowers the numbers of cells along the axes, the largest first, to at most `most` in all.
void coarsen(std::array<double, 3>& cells, double most);

}  // namespace motes

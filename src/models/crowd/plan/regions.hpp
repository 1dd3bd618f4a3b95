#pragma once

#include <functional>

#include "models/crowd/group.hpp"
#include "models/crowd/plan/wkt.hpp"

namespace motes::crowd {

/// The parts into which a set of cells falls, if cells are connected by their sides.
class Regions {
 public:
  static constexpr int none = -1;

  Regions(const lattice::Field& field, const std::function<bool(lattice::Cell)>& contains);

  /// The number of a cell's region, or `none`.
  int at(lattice::Cell cell) const {
    return field_.contains(cell) ? labels_[field_.index_of(cell)] : none;
  }
  /// The box around each region, by its number.
  const std::vector<CellBox>& boxes() const { return boxes_; }
  /// Each region as a polygon that runs along the sides of its cells.
  std::vector<Polygon> outlines() const;

 private:
  lattice::Field field_;
  std::vector<int> labels_;
  std::vector<CellBox> boxes_;
};

}  // namespace motes::crowd

#pragma once

#include <memory>

#include "models/crowd/plan/wkt.hpp"
#include "models/lattice/cell_set.hpp"

namespace motes::crowd {

/// A walkable area, laid on a field that is one body larger on each side.
class Plan {
 public:
  /// `scale` is in meters per unit of the polygons. Throws InputError if the plan is too large or
  /// too detailed at that scale, or has no room for a walker.
  Plan(std::vector<Polygon> polygons, double scale, int body_size);

  const lattice::Field& field() const { return field_; }
  /// The cells outside the area, or so near its edge that a body would reach well beyond it.
  const lattice::CellSet& walls() const { return walls_; }
  /// Rectangles that together cover all that is outside the area, for drawing.
  const std::vector<Box>& solids() const { return solids_; }
  /// The area's width and height, in meters.
  Point size() const { return {(max_.x - min_.x) * scale_, (max_.y - min_.y) * scale_}; }

  /// From the polygons' units to cells, and back.
  Point in_cells(Point units) const;
  Point in_units(Point cells) const;

 private:
  void fit_field(const std::vector<Polygon>& polygons);
  void scan(const std::vector<Polygon>& polygons, bool is_transposed);
  void block_around(Point edge);

  double scale_;
  int body_size_;
  double cells_per_unit_;
  Point min_;
  Point max_;
  lattice::Field field_;
  lattice::CellSet walls_{lattice::Field{}};
  std::vector<Box> solids_;
};

/// The plan that `plan`, `plan_scale` and `body_size` describe, or null if `plan` is empty.
std::shared_ptr<const Plan> plan_in(const Params& params);

/// Turns places on the field into meters: in the plan's coordinates, or without one from the cell
/// (0, 0).
struct MeterScale {
  explicit MeterScale(const Params& params);
  Point operator()(Point cells) const {
    return {origin.x + cells.x * cell_meters, origin.y + cells.y * cell_meters};
  }

  double cell_meters;
  Point origin;
};

}  // namespace motes::crowd

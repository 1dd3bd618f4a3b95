#include "models/crowd/plan/regions.hpp"

#include "models/lattice/cell_set.hpp"
#include "motes/cancel.hpp"

namespace motes::crowd {

using lattice::Cell;

namespace {

/// Walks along an edge of a region, with the region to the left, from the bottom side of `start`.
/// It adds the cells whose bottom sides it passes to `traced`.
Ring ring_from(const Regions& regions, Cell start, lattice::CellSet& traced) {
  constexpr Cell east{1, 0};
  const auto is_inside = [&](Cell cell) { return regions.at(cell) == regions.at(start); };
  Ring ring;
  Cell cell = start;
  Cell ahead = east;
  do {
    if (ahead == east) traced.insert(cell);
    const Cell right{ahead.y, -ahead.x};
    const Point corner{cell.x + (ahead.x + right.x) / 2.0, cell.y + (ahead.y + right.y) / 2.0};
    // Where a region touches itself at a corner, turning right gives two rings. One ring that
    // touches itself would not be valid WKT.
    if (is_inside(cell + ahead + right)) {
      ring.push_back(corner);
      cell = cell + ahead + right;
      ahead = right;
    } else if (is_inside(cell + ahead)) {
      cell = cell + ahead;
    } else {
      ring.push_back(corner);
      ahead = Cell{} - right;
    }
  } while (cell != start || ahead != east);
  return ring;
}

}  // namespace

Regions::Regions(const lattice::Field& field, const std::function<bool(Cell)>& contains)
    : field_(field), labels_(field.cells(), none) {
  std::vector<Cell> pending;
  const auto add_to_last = [&](Cell cell) {
    if (!field.contains(cell) || at(cell) != none || !contains(cell)) return;
    labels_[field.index_of(cell)] = static_cast<int>(boxes_.size()) - 1;
    boxes_.back() = boxes_.back().including(cell);
    pending.push_back(cell);
  };
  for (int y = 0; y < field.height; ++y) {
    throw_if_canceled();
    for (int x = 0; x < field.width; ++x) {
      if (at({x, y}) != none || !contains({x, y})) continue;
      boxes_.push_back(CellBox::at({x, y}));
      add_to_last({x, y});
      while (!pending.empty()) {
        const Cell cell = pending.back();
        pending.pop_back();
        for (const lattice::Direction way : {0, 2, 4, 6}) add_to_last(cell + lattice::step_of(way));
      }
    }
  }
}

std::vector<Polygon> Regions::outlines() const {
  std::vector<Polygon> polygons(boxes_.size());
  lattice::CellSet traced(field_);
  // From the bottom up, a region's outer ring comes before its holes.
  for (int y = 0; y < field_.height; ++y) {
    for (int x = 0; x < field_.width; ++x) {
      const int region = at({x, y});
      if (region == none || at({x, y - 1}) == region || traced.contains({x, y})) continue;
      polygons[static_cast<std::size_t>(region)].push_back(ring_from(*this, {x, y}, traced));
    }
  }
  return polygons;
}

}  // namespace motes::crowd

#include "models/lattice/cell_set.hpp"

#include <bit>

namespace motes::lattice {

Stencil Stencil::without(Cell offset) const {
  Stencil rest = *this;
  const int row = offset.y + reach_;
  if (steps_across(offset) <= reach_)
    rest.rows_[static_cast<std::size_t>(row)] &= ~bit_of(offset.x);
  return rest;
}

int Stencil::area() const {
  int area = 0;
  for (const std::uint64_t row : rows_) area += std::popcount(row);
  return area;
}

int Stencil::count(const CellSet& cells, Cell center) const {
  int count = 0;
  Cell first{center.x - reach_, center.y - reach_};
  for (const std::uint64_t row : rows_) {
    // Few bits are set, and the baseline instruction set cannot count them at once.
    for (auto met = cells.row_from(first) & row; met != 0; met &= met - 1) ++count;
    ++first.y;
  }
  return count;
}

}  // namespace motes::lattice

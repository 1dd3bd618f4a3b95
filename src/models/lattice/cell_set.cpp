#include "models/lattice/cell_set.hpp"

#include <bit>

namespace motes::lattice {

void CellSet::insert_all(const CellSet& other) {
  for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
}

void CellSet::insert_run(Cell first, int last) {
  while (first.x <= last) {
    const unsigned shift = column_of(first) % 64;
    const int count = std::min(last - first.x + 1, static_cast<int>(64 - shift));
    words_[word_of(first)] |= ~std::uint64_t{0} >> (64 - count) << shift;
    first.x += count;
  }
}

int CellSet::find_in_row(Cell first, int last, bool is_in) const {
  for (; first.x <= last; first.x += 64) {
    const std::uint64_t found = is_in ? row_from(first) : ~row_from(first);
    if (found != 0) return std::min(first.x + std::countr_zero(found), last + 1);
  }
  return last + 1;
}

int CellSet::find_left_of(Cell cell) const {
  std::size_t word = word_of(cell);
  int word_begins = cell.x - static_cast<int>(column_of(cell) % 64);
  std::uint64_t found = words_[word] & (bit_of(cell) - 1);
  for (; found == 0; word_begins -= 64) found = words_[--word];
  return word_begins + 63 - std::countl_zero(found);
}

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

#pragma once

#include <vector>

#include "models/lattice/field.hpp"

namespace motes::lattice {

/// A set of a field's cells, with one bit per cell. Cells up to `margin` outside the field may be
/// used too, so that looking around a cell needs no clipping.
class CellSet {
 public:
  static constexpr int margin = 32;

  explicit CellSet(const Field& field)
      : row_words_(static_cast<std::size_t>(field.width + 2 * margin) / 64 + 2),
        words_(row_words_ * static_cast<std::size_t>(field.height + 2 * margin)) {}

  bool contains(Cell cell) const { return (words_[word_of(cell)] & bit_of(cell)) != 0; }
  void insert(Cell cell) { words_[word_of(cell)] |= bit_of(cell); }
  void erase(Cell cell) { words_[word_of(cell)] &= ~bit_of(cell); }
  void clear() { std::fill(words_.begin(), words_.end(), 0); }

  /// Both sets must be of the same field.
  void insert_all(const CellSet& other);
  /// Inserts the cells from `first` to the column `last`, a word at a time.
  void insert_run(Cell first, int last);
  /// The first column from `first` to `last` whose cell is in the set, or if `is_in` is false, is
  /// not. Without any, `last + 1`.
  int find_in_row(Cell first, int last, bool is_in) const;
  /// The column of the nearest cell in the set to the left of `cell`. There must be one.
  int find_left_of(Cell cell) const;

  /// The 64 cells from `first` to the right, `first` in the lowest bit.
  std::uint64_t row_from(Cell first) const {
    const std::size_t word = word_of(first);
    const unsigned shift = column_of(first) % 64;
    return (words_[word] >> shift) | (words_[word + 1] << 1U << (63 - shift));
  }

 private:
  static unsigned column_of(Cell cell) { return static_cast<unsigned>(cell.x + margin); }
  static std::uint64_t bit_of(Cell cell) { return std::uint64_t{1} << (column_of(cell) % 64); }
  std::size_t word_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y + margin) * row_words_ + column_of(cell) / 64;
  }

  std::size_t row_words_;
  std::vector<std::uint64_t> words_;
};

/// A shape to lay on a set of cells, which tests a whole row of it at once.
class Stencil {
 public:
  /// The offsets of at most `reach` steps for which `covers` holds. `reach` is under the margin.
  template <class Covers>
  Stencil(int reach, const Covers& covers) : reach_(reach) {
    for (int y = -reach; y <= reach; ++y) {
      std::uint64_t& row = rows_.emplace_back();
      for (int x = -reach; x <= reach; ++x) {
        if (covers(Cell{x, y})) row |= bit_of(x);
      }
    }
  }

  /// The offsets shorter than `radius`.
  static Stencil disc(int radius) {
    return {radius - 1, [=](Cell offset) { return length2(offset) < radius * radius; }};
  }

  Stencil without(Cell offset) const;
  int area() const;

  /// Whether it covers any of the cells when laid on `center`.
  bool meets(const CellSet& cells, Cell center) const {
    std::uint64_t met = 0;
    Cell first{center.x - reach_, center.y - reach_};
    for (const std::uint64_t row : rows_) {
      met |= cells.row_from(first) & row;
      ++first.y;
    }
    return met != 0;
  }
  int count(const CellSet& cells, Cell center) const;

 private:
  std::uint64_t bit_of(int x) const { return std::uint64_t{1} << (x + reach_); }

  int reach_;
  std::vector<std::uint64_t> rows_;
};

}  // namespace motes::lattice

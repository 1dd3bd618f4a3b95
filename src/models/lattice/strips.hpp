#pragma once

#include "models/lattice/field.hpp"

namespace motes::lattice {

/// Numbers a field's cells, and a border of one cell around it, in upright strips. Numbered row by
/// row, a large field has each row on another page of memory, and a front that crosses many rows
/// then costs more per cell the larger the field is.
class Strips {
 public:
  explicit Strips(const Field& field)
      : strip_size_(width * static_cast<std::size_t>(field.height + 2)),
        size_(strip_size_ * (static_cast<std::size_t>(field.width + 1) / width + 1)) {}

  std::size_t size() const { return size_; }
  std::size_t index_of(Cell cell) const {
    // The border lies at -1, which wraps around to 0.
    const auto column = static_cast<std::size_t>(cell.x) + 1;
    const auto row = static_cast<std::size_t>(cell.y) + 1;
    return column / width * strip_size_ + row * width + column % width;
  }

  /// The neighbors of a cell that is not in the border: left, right, below and above.
  std::array<std::size_t, 4> neighbors_of(std::size_t index) const {
    const std::size_t across = strip_size_ - (width - 1);
    return {index - (index % width == 0 ? across : 1),
            index + (index % width == width - 1 ? across : 1), index - width, index + width};
  }

 private:
  static constexpr std::size_t width = 32;

  std::size_t strip_size_;
  std::size_t size_;
};

}  // namespace motes::lattice

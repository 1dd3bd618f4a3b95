#pragma once

#include <vector>

#include "motes/value.hpp"

namespace motes {

/// The value of a square matrix parameter, in a form that is quick to read and edit.
class Matrix {
 public:
  /// A matrix with `side` rows and columns, and the same number in each cell.
  explicit Matrix(std::size_t side, double each = 0) : side_(side), cells_(side * side, each) {}
  /// From the value of a parameter of `Kind::matrix`.
  explicit Matrix(const Value& rows);

  /// The matrix whose cells are `entry(row, column)`, which is called row by row.
  template <class Entry>
  static Matrix of(std::size_t side, Entry entry) {
    Matrix matrix(side);
    for (std::size_t i = 0; i < side * side; ++i) matrix.cells_[i] = entry(i / side, i % side);
    return matrix;
  }

  /// The number of rows, which is also the number of columns.
  std::size_t side() const { return side_; }
  /// One cell. The indices count from 0 and are not checked.
  double& operator()(std::size_t row, std::size_t column) { return cells_[row * side_ + column]; }
  double operator()(std::size_t row, std::size_t column) const {
    return cells_[row * side_ + column];
  }
  /// All cells, row by row.
  const std::vector<double>& cells() const { return cells_; }

  /// A copy with rows and columns swapped.
  Matrix transposed() const;
  /// A copy with every sign reversed.
  Matrix negated() const;
  /// A copy in which each cell is averaged with its mirror image.
  Matrix symmetrized() const;
  /// A copy with row and column `index` taken out.
  Matrix without(std::size_t index) const;
  /// A matrix of the size of `filler`, with this one's cells where it has them.
  Matrix resized(const Matrix& filler) const;

  /// As a parameter holds it: a list of rows.
  Value value() const;
  bool operator==(const Matrix&) const = default;

 private:
  std::size_t side_;
  std::vector<double> cells_;
};

}  // namespace motes

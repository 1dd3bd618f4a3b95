#pragma once

#include <vector>

#include "motes/value.hpp"

namespace motes {

/// A square matrix parameter, in a form that is quick to edit.
class Matrix {
 public:
  explicit Matrix(std::size_t side, double each = 0) : side_(side), cells_(side * side, each) {}
  explicit Matrix(const Value& rows);

  /// The matrix whose entries are `entry(row, column)`, asked for row by row.
  template <class Entry>
  static Matrix of(std::size_t side, Entry entry) {
    Matrix matrix(side);
    for (std::size_t i = 0; i < side * side; ++i) matrix.cells_[i] = entry(i / side, i % side);
    return matrix;
  }

  std::size_t side() const { return side_; }
  double& operator()(std::size_t row, std::size_t column) { return cells_[row * side_ + column]; }
  double operator()(std::size_t row, std::size_t column) const {
    return cells_[row * side_ + column];
  }
  const std::vector<double>& cells() const { return cells_; }

  Matrix transposed() const;
  Matrix negated() const;
  /// Each entry averaged with its mirror image.
  Matrix symmetrized() const;
  /// With row and column `index` taken out.
  Matrix without(std::size_t index) const;

  Value value() const;
  bool operator==(const Matrix&) const = default;

 private:
  std::size_t side_;
  std::vector<double> cells_;
};

}  // namespace motes

#include "motes/matrix.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace motes {

Matrix::Matrix(const Value& rows) : side_(rows.list().size()) {
  for (const Value& row : rows.list()) {
    for (const Value& cell : row.list()) cells_.push_back(cell.number());
  }
}

Matrix Matrix::transposed() const {
  return of(side_, [&](auto i, auto j) { return (*this)(j, i); });
}

Matrix Matrix::negated() const {
  return of(side_, [&](auto i, auto j) { return 0 - (*this)(i, j); });
}

Matrix Matrix::symmetrized() const {
  return of(side_,
            [&](auto i, auto j) { return rounded(((*this)(i, j) + (*this)(j, i)) / 2, 12); });
}

Matrix Matrix::without(std::size_t index) const {
  return of(side_ - 1,
            [&](auto i, auto j) { return (*this)(i < index ? i : i + 1, j < index ? j : j + 1); });
}

Matrix Matrix::resized(const Matrix& filler) const {
  return of(filler.side(),
            [&](auto i, auto j) { return std::max(i, j) < side_ ? (*this)(i, j) : filler(i, j); });
}

Value Matrix::value() const {
  Value::List rows;
  for (const double* row = cells_.data(); rows.size() < side_; row += side_)
    rows.emplace_back(Value::List(row, row + side_));
  return rows;
}

}  // namespace motes

#pragma once

#include <memory>
#include <vector>

#include "motes/law.hpp"

namespace motes {

/// A table of species pairs as one matrix for each coefficient, [mover][neighbor]. If no other
/// coefficient differs between pairs, there is only the first.
class PairPlanes {
 public:
  explicit PairPlanes(std::shared_ptr<const LawTable> table);

  const LawTable* table() const { return table_.get(); }
  std::size_t count() const { return count_; }
  /// The number of species, rounded up to a multiple of four.
  std::size_t row_length() const { return row_length_; }
  const float* plane(std::size_t coefficient) const { return &values_[coefficient * plane_size_]; }

 private:
  std::shared_ptr<const LawTable> table_;
  std::size_t count_;
  std::size_t row_length_;
  std::size_t plane_size_;
  std::vector<float> values_;
};

}  // namespace motes

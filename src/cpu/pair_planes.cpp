#include "cpu/pair_planes.hpp"

namespace motes {

PairPlanes::PairPlanes(std::shared_ptr<const LawTable> table)
    : table_(std::move(table)),
      count_(table_->varying > 1 ? table_->coefficients : 1),
      row_length_((table_->species + 3) / 4 * 4),
      plane_size_(table_->species * row_length_),
      values_(count_ * plane_size_) {
  const float* pair = table_->values.data();
  for (std::size_t mover = 0; mover < table_->species; ++mover) {
    for (std::size_t neighbor = 0; neighbor < table_->species; ++neighbor) {
      for (std::size_t c = 0; c < count_; ++c)
        values_[c * plane_size_ + mover * row_length_ + neighbor] = pair[c];
      pair += table_->coefficients;
    }
  }
}

}  // namespace motes

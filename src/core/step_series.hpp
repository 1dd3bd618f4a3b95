#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

namespace motes {

/// A value that changes at some steps. Copies share all but their newest samples, so an undo entry
/// or a save can keep an hour's recording at little cost.
template <class T>
class StepSeries {
 public:
  struct Sample {
    std::uint64_t step = 0;
    T value{};
  };

  std::size_t size() const { return chunks_.size() * chunk_size + newest_.size(); }
  bool empty() const { return size() == 0; }
  const Sample& operator[](std::size_t index) const {
    const std::size_t chunk = index / chunk_size;
    return (chunk < chunks_.size() ? *chunks_[chunk] : newest_)[index % chunk_size];
  }
  const Sample& back() const { return (*this)[size() - 1]; }

  /// How many samples lie at or before a step.
  std::size_t count_until(std::uint64_t step) const {
    std::size_t low = 0;
    for (std::size_t high = size(); low < high;) {
      const std::size_t middle = low + (high - low) / 2;
      if ((*this)[middle].step <= step) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /// The value of the last sample at or before a step. Before the first, it is the default.
  T at(std::uint64_t step) const {
    const std::size_t count = count_until(step);
    return count == 0 ? T{} : (*this)[count - 1].value;
  }

  /// Drops the samples of this step and all later ones.
  void erase_from(std::uint64_t step) {
    if (empty() || back().step < step) return;
    const std::size_t kept = step == 0 ? 0 : count_until(step - 1);
    if (const std::size_t chunk = kept / chunk_size; chunk < chunks_.size()) {
      newest_ = *chunks_[chunk];
      chunks_.resize(chunk);
    }
    newest_.resize(kept % chunk_size);
  }

  /// Replaces everything from this step on by one sample.
  void append(std::uint64_t step, const T& value) {
    erase_from(step);
    newest_.push_back({step, value});
    if (newest_.size() < chunk_size) return;
    chunks_.push_back(std::make_shared<const std::vector<Sample>>(std::move(newest_)));
    newest_ = {};
  }

  /// The same, but it adds no sample where the value stays as it was.
  void set_from(std::uint64_t step, const T& value) {
    erase_from(step);
    if (value != (empty() ? T{} : back().value)) append(step, value);
  }

 private:
  static constexpr std::size_t chunk_size = 256;

  std::vector<std::shared_ptr<const std::vector<Sample>>> chunks_;  ///< All are full.
  std::vector<Sample> newest_;
};

}  // namespace motes

#pragma once

#include <array>

#include "core/bin_sort.hpp"
#include "cpu/job.hpp"

namespace motes {

/// A copy of the particles in the order of a grid's bins, laid out for the pair loop.
class SortedParticles {
 public:
  /// Kernels load whole vectors, also at the very end.
  static constexpr std::size_t padding = 16;

  explicit SortedParticles(std::optional<std::size_t> species_column)
      : species_column_(species_column) {}

  /// Particles are binned where they are seen, `lead` steps ahead, so a lead needs no wider search.
  void sort(const Particles& particles, float lead, const Grid& grid, const Layers& layers);
  /// Makes these the particles that the job reads.
  void feed(Job& job) const;

  std::size_t memory_bytes() const {
    return sizeof(float) * (values_.size() + ids_.size()) + species_.size() + sort_.memory_bytes();
  }

 private:
  float* column(std::size_t number) { return &values_[number * stride_]; }
  const float* column(std::size_t number) const { return &values_[number * stride_]; }
  void look_ahead(std::size_t axis, const float* position, const float* velocity, std::size_t begin,
                  std::size_t end);
  void gather(const Particles& particles, std::size_t begin, std::size_t end);

  std::optional<std::size_t> species_column_;
  std::size_t dimensions_ = 0;
  std::size_t columns_ = 0;
  float lead_ = 0;
  BinSort sort_;
  std::size_t stride_ = 0;
  std::vector<float> values_;  ///< The columns, and with a lead the positions that it gives.
  std::vector<std::uint32_t> ids_;
  std::vector<std::uint8_t> species_;
};

}  // namespace motes

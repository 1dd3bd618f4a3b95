#pragma once

#include <array>
#include <cstdint>

#include "core/driver.hpp"
#include "gpu/slices.hpp"

namespace motes {

/// The grid's survey has an entry for each of so many chunks of the sorted rows.
inline constexpr std::size_t survey_chunks = 64;

/// The uniform block `PassBlock` of shaders/pass.glsl, which explains the fields.
struct PassBlock {
  std::uint32_t count = 0;
  std::uint32_t stride = 0;
  std::uint32_t key_low = 0;
  std::uint32_t key_high = 0;
  std::uint32_t table_species = 0;
  std::uint32_t table_coefficients = 0;
  std::uint32_t link_count = 0;
  float lead = 0;
  std::array<float, 4> period{};
  std::array<float, 4> named_species{-1, -1};
  std::array<std::array<float, 4>, 4> links{};
  std::array<float, 4> origin{};
  std::array<float, 4> cells_per_unit{};
  std::array<std::int32_t, 4> cells{1, 1, 1, 1};
  std::uint32_t bins = 1;
  std::uint32_t chunk_rows = 0;
  std::uint32_t counting = 0;
  std::uint32_t splits = 1;

  PassBlock(const Pass& pass, std::size_t particles, std::size_t column_stride);

  /// Cuts the GPU's grid, whose cells repeat in every direction: it needs no bounds, which only a
  /// read-back could give, and a particle that has flown far away just lands in some cell.
  void cut_grid(const Pass& pass, std::size_t dimensions);
  /// At most how many runs of bins a particle looks up on that grid.
  double runs_per_particle() const;
};

}  // namespace motes

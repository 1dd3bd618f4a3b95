#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/columns.hpp"
#include "core/driver.hpp"
#include "core/grid.hpp"
#include "cpu/pair_planes.hpp"

namespace motes {

/// One pass laid out for a kernel, which reads `in` and writes the same rows of `out`.
struct Job {
  const Pass* pass = nullptr;
  const Law* law = nullptr;  ///< The kernel's context: a generated law holds its own code.
  std::array<const float*, max_columns> in{};
  std::array<float*, max_columns> out{};
  const std::uint32_t* ids = nullptr;
  float* scratch = nullptr;         ///< The law's scratch columns, in the row order of `in`.
  std::size_t scratch_stride = 0;   ///< Floats from one of them to the next.
  bool prefers_quick_sqrt = false;  ///< It is quicker only on some processors.

  // Only for a pass with links, whose rows are sorted by bin:
  const Grid* grid = nullptr;
  const Layers* layers = nullptr;
  std::span<const std::uint32_t> bin_starts{};
  std::array<const float*, 3> seen{};     ///< Positions as neighbors see them; see `Pass::lead`.
  const std::uint8_t* species = nullptr;  ///< The species as integers; null if the model has none.
  const PairPlanes* pair_planes = nullptr;  ///< Null without a table of species pairs.

  /// Column numbers continue from the particles' own into the scratch columns.
  const float* input(std::size_t column) const {
    return column < law->columns ? in[column] : scratch + (column - law->columns) * scratch_stride;
  }
  float* output(std::size_t column) const {
    return column < law->columns ? out[column] : scratch + (column - law->columns) * scratch_stride;
  }

  bool has_pair_table() const {
    return pass->table && pass->table->species * pass->table->coefficients > 0;
  }

  std::size_t layer_of(std::size_t row) const {
    return species == nullptr ? 0 : layers->of(species[row]);
  }

  /// Where the row of the grid that holds this particle ends.
  std::size_t grid_row_end(std::size_t row) const {
    const auto after = std::upper_bound(bin_starts.begin(), bin_starts.end(), row);
    const auto bin = static_cast<std::size_t>(after - bin_starts.begin()) - 1;
    return bin_starts[(bin / grid->bins_per_row() + 1) * grid->bins_per_row()];
  }

  bool moves(std::size_t layer) const {
    return std::any_of(pass->links.begin(), pass->links.end(),
                       [&](const Link& link) { return layers->of(link.mover) == layer; });
  }
};

/// Updates the rows from `begin` to `end`, and returns how many pairs it evaluated.
using Kernel = std::uint64_t (*)(const Job& job, std::size_t begin, std::size_t end);

struct CpuKernels {
  Kernel reference;
  Kernel (*vectorized)(std::int64_t highway_target);
};

/// Gives a law, in either dialect, the constants, table and random key of a pass.
template <class AnyLaw>
void prepare(AnyLaw& law, const Pass& pass) {
  std::memcpy(&law.k, pass.constants.data(), sizeof law.k);
  law.values = pass.table ? pass.table->values.data() : nullptr;
  law.key_low = static_cast<std::uint32_t>(pass.random_key);
  law.key_high = static_cast<std::uint32_t>(pass.random_key >> 32U);
}

template <class AnyLaw>
concept Interacts = requires {
  typename AnyLaw::Sum;
};

template <class AnyLaw>
concept Spatial = requires(typename AnyLaw::Particle particle) {
  particle.z;
};

}  // namespace motes

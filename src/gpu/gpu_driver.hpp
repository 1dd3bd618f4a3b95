#pragma once

#include "core/driver.hpp"

namespace motes {

/// How much one dispatch may do. Long loops are split across several, which keeps a desktop's
/// watchdog quiet, and is vital on Mesa's llvmpipe: it silently ends a shader's loops after 65,535
/// iterations, counted together for eight invocations.
struct GpuBudget {
  std::size_t loop_length;  ///< Neighbors that one invocation looks at.
  std::size_t
      pairs;  ///< Pairs that a dispatch of all pairs looks at. It decides the order of sums.
  std::size_t busy_groups;         ///< Work groups that it takes to fill the chip.
  std::size_t all_pairs_limit;     ///< Up to this many, all pairs is quicker than the grid.
  std::size_t grid_pairs = pairs;  ///< Pairs that a dispatch on the grid looks at.

  static constexpr GpuBudget hardware() { return {1U << 18U, std::size_t{1} << 31U, 1024, 8192}; }
  static constexpr GpuBudget software() { return {4096, std::size_t{1} << 28U, 2, 256, 1U << 26U}; }
};

/// Needs a current OpenGL 4.3 context for as long as it lives.
std::unique_ptr<Driver> make_gpu_driver(const Model& model, Neighbors neighbors, GpuBudget budget);

}  // namespace motes

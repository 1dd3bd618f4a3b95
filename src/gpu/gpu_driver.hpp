#pragma once

#include "core/driver.hpp"

namespace motes {

/// How the work is divided. Costs are in pairs, as in slices.hpp.
struct GpuBudget {
  /// The most work in one submission. Graphics drivers reset a card after 0.64 to 10 seconds, and
  /// hardware that does a billion pairs per second needs a quarter of a second for it.
  std::size_t submission;
  /// Turns of one invocation's loop in one dispatch on the grid. Mesa's llvmpipe silently ends a
  /// shader's loops after 65,535 turns, counted together for eight invocations.
  std::size_t loop_length;

  // These decide the order of sums, so a change makes recordings drift.
  std::size_t all_pairs_limit;  ///< Up to this many particles, all pairs is quicker than the grid.
  std::size_t busy_groups;      ///< Work groups that it takes to fill the chip.
  std::size_t round_pairs;      ///< Pairs in one round of all pairs, whose sum is added up apart.
  std::size_t round_length;     ///< The most neighbors that one invocation meets in a round.

  /// Mesa 22's llvmpipe may crash in a copy to a buffer that another thread's context has drawn
  /// from, even long after. It keeps all buffers in main memory, so fresh ones cost little there.
  bool reuses_frame_buffers = true;

  static constexpr GpuBudget hardware() { return {1U << 28U, 2048, 8192, 1024, 1U << 31U, 16'384}; }
  static constexpr GpuBudget software() {
    return {1U << 26U, 4096, 256, 2, 1U << 28U, 4096, false};
  }
};

/// Needs a current OpenGL 4.3 context for as long as it lives.
std::unique_ptr<Driver> make_gpu_driver(const Model& model, Neighbors neighbors, GpuBudget budget);

}  // namespace motes

#pragma once

#include <cstdint>
#include <functional>
#include <span>

/// Cuts the work of a compute shader into dispatches of bounded cost. The unit of cost is a *pair*:
/// one evaluation of a compiled law, which takes about as long as moving one word through memory.
namespace motes {

/// Invocations in a work group of any compute shader, and particles in a tile.
inline constexpr std::size_t group_size = 256;

constexpr std::size_t divide_up(std::size_t amount, std::size_t piece) {
  return (amount + piece - 1) / piece;
}

/// One invocation for each row, which runs a loop that may be long.
struct Workload {
  std::size_t rows = 0;
  double row_cost = 0;  ///< Apart from the loop. It falls due in each slice.
  double turn_cost = 0;
  /// The most turns that a row takes, in each chunk of rows. None for a shader without a loop.
  std::span<const std::uint32_t> longest_loops{};
  std::size_t chunk_rows = rows;  ///< Whole work groups, unless there is one chunk.
  std::size_t turns_per_slice = 1;
  std::size_t turns_done = 0;
};

/// What one dispatch does, as shaders/kernel.glsl takes it.
struct Slice {
  std::size_t first_group = 0;
  std::size_t groups = 0;
  std::size_t first_turn = 0;
  std::size_t end_turn = 0;
  double cost = 0;  ///< At most.
};

/// Gives the slices in an order in which each row's turns follow each other. No slice is without
/// work, and none costs more than `budget` unless it is a single work group.
void for_each_slice(const Workload& work, double budget,
                    const std::function<void(const Slice&)>& take);

}  // namespace motes

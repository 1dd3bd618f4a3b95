#pragma once

#include "rule/stages.hpp"

/// A stage as instructions for an accumulator machine. The accumulator is a *tile* of eight vectors
/// that stay in registers: eight vectors of particles, or one vector of particles with eight of its
/// candidates. So one dispatch does eight independent operations, and a value goes to memory only
/// if it is needed again later.
namespace motes::rule {

inline constexpr std::size_t tile_size = 8;

/// The place of a vector in the machine's memory. A tile takes `tile_size` consecutive cells.
using Cell = std::uint32_t;

/// Those up to `not_equal` take the tile at `Instruction::a`. Each is followed by a twin that takes
/// the single vector there for all of the accumulator's.
enum class Opcode : std::uint8_t {
  load = 0,
  add = 2,
  subtract = 4,
  subtract_from = 6,  ///< With the operands the other way around, like the next of each pair.
  multiply = 8,
  divide = 10,
  divide_into = 12,
  min = 14,
  min_reversed = 16,
  max = 18,
  max_reversed = 20,
  less = 22,
  greater = 24,
  less_equal = 26,
  greater_equal = 28,
  equal = 30,
  not_equal = 32,

  store = 34,
  square,
  negate,
  abs,
  floor,
  sqrt,
  select,  ///< Of a and b, by the accumulator.
  call,    ///< Of the function `Op(a)` with the index b. Earlier arguments are in their tiles.

  // Only among neighbors:
  load_other,            ///< The column a of each candidate.
  load_coefficient,      ///< The coefficient a.
  multiply_coefficient,  ///< Multiplies by the coefficient a.
  accumulate,            ///< Adds to the vector a what belongs to true neighbors.
  accumulate_product,    ///< The same for the product with the tile b.
  choose,                ///< Takes keys, and keeps the best in the vector a and its id in the next.
  take,  ///< Keeps in the vector a what belongs to the neighbor that was last chosen.
  end,
};

struct Instruction {
  Opcode opcode = Opcode::end;
  std::uint8_t a_step = 0;  ///< Of `select`: 1 if a is a tile, and 0 for a single vector.
  std::uint8_t b_step = 0;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
};

using Program = std::vector<Instruction>;

struct Code {
  explicit Code(const Stage& stage);

  /// Says that a cell goes with a number: a constant's bits, an input or a column.
  struct Binding {
    Cell cell;
    std::uint32_t index;
  };
  /// A tile of particles, and the single vector that stands for it while one block meets its
  /// candidates.
  struct Slice {
    Cell tile;
    Cell single;
  };

  // Tiles at fixed places.
  static constexpr Cell arguments =
      0;  ///< `max_operands` tiles; a call's result replaces the first.
  static constexpr Cell offsets = arguments + max_operands * tile_size;  ///< One for each axis.
  static constexpr Cell distances2 = offsets + 3 * tile_size;
  static constexpr Cell distances = distances2 + tile_size;
  static constexpr Cell inverse_distances = distances + tile_size;
  static constexpr Cell first_free = inverse_distances + tile_size;

  std::size_t cells = first_free;
  std::vector<Binding> constants, inputs;  ///< Single vectors, filled once.
  std::vector<Binding> reads, writes;      ///< Tiles from and for columns.
  std::vector<Slice> invariants;           ///< What the loop needs of the particles themselves.
  std::vector<Slice> totals;               ///< Sums and picked values, which start at zero.
  std::vector<Cell> ranks;                 ///< The best key of each pick, and after it the best id.
  bool reads_coefficients = false;
  // The kernel computes these two with the offsets, so that the slow divider starts early.
  bool reads_distances = false;
  bool reads_inverse_distances = false;

  Program before_loop;
  Program loop;          ///< Right only if no neighbor is at the very same place.
  Program careful_loop;  ///< Always right, and slower.
  Program after_loop;
};

}  // namespace motes::rule

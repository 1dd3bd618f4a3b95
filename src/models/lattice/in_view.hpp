#pragma once

#include <optional>
#include <span>

#include "models/lattice/sight.hpp"

/// The inner loops of the search for an agent's nearest neighbors, on vectors. They work in whole
/// numbers, and give the same result with any instruction set.
namespace motes::lattice {

/// The loops read and write whole vectors, so every array needs this many spare entries.
inline constexpr std::size_t spare_entries = 16;

/// Consecutive agents, and the image of the viewer's cell that is near them.
struct AgentRun {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  Cell origin{};
};

/// One agent's look at some others.
struct Viewing {
  const int* xs = nullptr;  ///< Of every agent, as are `ys`.
  const int* ys = nullptr;
  std::span<const AgentRun> runs{};
  std::uint32_t viewer = 0;
  const Sight* sight = nullptr;
  int distance2 = 0;             ///< How far it looks this time, squared.
  std::optional<Area> within{};  ///< If given, other offsets do not count.
};

/// Writes the number and the squared distance of each agent in view, and returns how many.
std::size_t list_in_view(const Viewing& viewing, std::uint32_t* agents, int* distances2);

/// Of more than `count` squared distances, none above `limit`, finds the `count` smallest and
/// perhaps a few more. Writes their indices, and returns how many.
std::size_t list_nearest(std::span<int> distances2, std::size_t count, int limit,
                         std::uint32_t* indices);

}  // namespace motes::lattice

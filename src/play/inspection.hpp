#pragma once

#include "play/simulation.hpp"

namespace motes {

/// One particle, and what acts on it. A force is the change that it makes to the velocity in one
/// step, before friction and any speed limit.
///
/// The forces are found by trial, and so for any law or rule: copies of the particle take a step
/// alone, with one neighbor at a time, and with all of them.
struct Inspection {
  /// At most so many neighbors, the nearest, are tried one at a time.
  static constexpr std::size_t max_tried = 400;
  /// At most so many particles, the nearest, take part in the step with all of them.
  static constexpr std::size_t max_surrounding = 8192;

  struct Neighbor {
    std::uint32_t id = 0;
    int species = 0;
    Vec3 offset{};  ///< To its nearest periodic image.
    Vec3 force{};   ///< If it were the only neighbor.

    /// The part of the force that points toward it; negative for a push.
    float pull() const;
  };

  std::uint32_t id = 0;
  std::vector<std::pair<std::string, float>> values{};  ///< By the model's columns.
  int species = 0;
  Vec3 position{};
  Vec3 velocity{};
  float reach = 0;  ///< It may be infinite.
  std::size_t neighbor_count = 0;
  std::vector<Neighbor> neighbors{};  ///< Those that were tried, the strongest first.
  Vec3 from_neighbors{};              ///< The force of all of them together.
  Vec3 without_neighbors{};           ///< Such as gravity, or the pull to the center.
};

/// Empty if no particle has this id. The simulation's world stays as it is.
std::optional<Inspection> inspect_particle(const Simulation& simulation, std::uint32_t id);

}  // namespace motes

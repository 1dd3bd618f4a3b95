#pragma once

#include "models/swarm/occupants.hpp"
#include "models/swarm/rules.hpp"

namespace motes::swarm {

/// A boid during a step, in 16 bytes.
struct Boid {
  lattice::Cell at;
  Steering steering;
  std::uint8_t heading;
  Rule rule = Rule::none;
  bool hurried : 1 = false;
  bool collided : 1 = false;
  bool postponed : 1 = false;  ///< Its turn has come, but it must wait for another thread's boids.
};

/// Moves the boids one at a time in a random order, each seeing those before it in their new cells.
///
/// Only the order among boids that are close to each other matters. So the field is cut into strips
/// that move at the same time. A boid near the edge of its strip is postponed, and so is any that
/// is close to one postponed before it. These move last, on one thread, in their order.
class Moves {
 public:
  /// `boids` is by slot of the neighborhood, and `slots` gives the slots in order of the ids.
  void make(const World& world, const lattice::Neighborhood& neighborhood, std::span<Boid> boids,
            std::span<const std::uint32_t> slots);

 private:
  class CloseCells;

  void shuffle_turns(Random random);
  int strip_shift() const;
  void move_strips(int shift);
  std::vector<std::uint32_t> move_strip(std::span<const std::uint32_t> turns, int low, int high);
  bool is_close_to_postponed(lattice::Cell at) const;
  void move_in_turn();
  void take_turn(std::uint32_t slot);
  int move(std::uint32_t slot, Random& random);
  template <class Visit>
  void for_each_close_to(std::uint32_t slot, const Visit& visit) const;
  Situation situation_of(std::uint32_t slot, std::uint32_t nearest, CloseCells close_cells) const;

  const lattice::Neighborhood* neighborhood_ = nullptr;
  std::span<Boid> boids_;
  lattice::Field field_;
  std::optional<Brush> repeller_;
  bool variable_speed_ = false;
  int separation_distance_ = separation_steps;
  int sight_steps_ = separation_steps;  ///< At least 2, to see what stands beside its next cell.
  Random ties_{0, ""};
  bool is_dense_ = false;
  Occupants occupants_;               ///< Only if it is dense.
  std::vector<std::uint32_t> turns_;  ///< The slots that have yet to move, in their order.
  BinSort turns_by_strip_;
};

}  // namespace motes::swarm

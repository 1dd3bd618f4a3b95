#pragma once

#include "models/lattice/neighborhood.hpp"
#include "models/swarm/swarm.hpp"

namespace motes::swarm {

/// The boids that one attends to, summed up.
struct Group {
  std::span<const lattice::Neighborhood::Seen> members{};
  Vec3 center{};  ///< Their mean offset.
  Vec3 course{};  ///< The unit direction of their summed headings; zero if those cancel.
  std::size_t hurried = 0;
  int farthest2 = 0;
};

/// Where the manipulators head: the attracting pointer, or else a point that circles the center.
Vec3 goal_of(const World& world);
void turn_goal(World& world);

/// Where a boid would like to go, before the higher rules have their say.
struct Wish {
  std::uint8_t direction = 0;
  Rule reason = Rule::persistence;
  bool has_free_sight = false;
  bool group_hurried = false;
};

/// What the boids see at one moment, and what they make of it. Threads may share it.
class Outlook {
 public:
  using Scratch = lattice::Neighborhood::Scratch;

  /// `neighborhood` must index the world's boids.
  Outlook(const World& world, const lattice::Neighborhood& neighborhood);

  /// `guess` is about the squared distance of the farthest member; it affects only the speed.
  Group group_of(std::size_t slot, Scratch& scratch, int guess = 400) const;
  /// The offset that a boid with this group steers for, goals apart.
  Vec3 target_of(const Group& group) const {
    return group.center + group.course * gradient_length_;
  }
  std::uint8_t heading(std::size_t slot) const { return looks_[slot].heading; }
  Wish wish_of(std::size_t slot, const Group& group) const;

 private:
  /// What others can tell of a boid, by slot.
  struct Looks {
    std::uint8_t heading;
    bool hurried;
    bool manipulates;
  };

  bool seeks_goal(std::size_t slot) const;

  const lattice::Neighborhood& neighborhood_;
  lattice::Field field_;
  std::vector<lattice::Sight> views_;
  std::vector<lattice::Sight> ways_ahead_;  ///< Empty without variable speed.
  std::size_t neighbors_;
  float gradient_length_;  ///< Zero without the gradient.
  float bias_;
  Vec3 goal_;
  float lure_radius_ = 0;
  Random random_;
  std::vector<Looks> looks_;
};

}  // namespace motes::swarm

#pragma once

#include "models/lattice/neighborhood.hpp"
#include "models/swarm/swarm.hpp"

namespace motes::swarm {

/// The neighbors that a boid steers by, and their averages.
struct Group {
  std::span<const lattice::Neighborhood::Neighbor> members{};
  Vec3 center{};  ///< Their mean offset.
  Vec3 course{};  ///< The unit direction of their summed headings; zero if those cancel.
  std::size_t hurried = 0;
  int farthest2 = 0;
};

/// Where the manipulators head: the attracting pointer, or else a point that circles the center.
Vec3 goal_of(const World& world);
void turn_goal(World& world);

/// Where a boid would like to go, unless a higher rule overrides it.
struct Steering {
  std::uint8_t direction = 0;
  Rule reason = Rule::persistence;
  bool has_free_sight = false;
  bool group_hurried = false;
};

/// What the boids see at the start of a step, and how they steer by it. Threads may share it.
class Perception {
 public:
  using Scratch = lattice::Neighborhood::Scratch;

  /// `neighborhood` must index the world's boids.
  Perception(const World& world, const lattice::Neighborhood& neighborhood);

  /// `guess` is about the squared distance of the farthest member; it affects only the speed.
  Group group_of(std::size_t slot, Scratch& scratch, int guess = 400) const;
  /// The offset that a boid with this group steers for, not counting the goal.
  Vec3 target_of(const Group& group) const {
    return group.center + group.course * gradient_length_;
  }
  std::uint8_t heading(std::size_t slot) const { return visible_[slot].heading; }

  // Steering has two halves, so that the bearings of many aims can be worked out at once.
  /// The offset that it steers for, or zero. Also sets all of `steering` but the new direction.
  Vec3 aim_of(std::size_t slot, const Group& group, Steering& steering) const;
  void turn(std::size_t slot, double bearing_of_aim, Steering& steering) const;

 private:
  /// What other boids can see of a boid.
  struct VisibleState {
    std::uint8_t heading;
    bool hurried;
    bool manipulates;
  };

  bool seeks_goal(std::size_t slot) const;

  const lattice::Neighborhood& neighborhood_;
  lattice::Field field_;
  std::vector<lattice::Sight> views_;
  std::vector<lattice::Sight> forward_sights_;  ///< Empty without variable speed.
  std::size_t neighbors_;
  float gradient_length_;  ///< Zero without the gradient.
  float bias_;
  Vec3 goal_;
  float lead_radius_ = 0;
  Random random_;
  std::vector<VisibleState> visible_;
};

}  // namespace motes::swarm

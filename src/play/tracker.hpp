#pragma once

#include <vector>

#include "motes/world.hpp"

namespace motes {

/// Follows a creature by the middle of its members. It takes new ones only when most of the old
/// have been shed, so that a larger creature passing by does not carry it off.
class Tracker {
 public:
  /// Begins with the particles around the one nearest to the brush's ray. `period` is the size of a
  /// wrapped world, and zero for any other.
  Tracker(const Particles& particles, const Brush& brush, Vec3 period);

  void update(const Particles& particles);

  bool lost() const { return members_.empty(); }
  /// It moves on smoothly across a wrapped edge, and so may lie outside the world.
  Vec3 position() const { return position_; }

 private:
  Vec3 offset_to(Vec3 point) const;
  void enlist(const Particles& particles);

  Vec3 position_;
  float radius_;
  Vec3 period_;
  std::vector<std::uint32_t> members_;  ///< Sorted ids.
  std::size_t enlisted_ = 0;
};

}  // namespace motes

#pragma once

#include <vector>

#include "motes/domain.hpp"
#include "motes/world.hpp"

namespace motes {

/// Follows a creature by the middle of its members. It takes new ones only when most of the old
/// have left, so that a larger creature passing by does not carry it off. From the GPU it fetches
/// only the particles around it.
class Tracker {
 public:
  /// Begins with the particles around the one nearest to the brush's ray.
  Tracker(const ParticleStore& store, const Brush& brush, const Domain& domain);

  void update(const ParticleStore& store);

  bool lost() const { return members_.empty(); }
  /// It moves on smoothly across a wrapped edge, and so may lie outside the world.
  Vec3 position() const { return position_; }

 private:
  Vec3 offset_to(Vec3 point) const { return domain_.minimum_image(point - position_); }
  /// Hands on some particles, among them all within `reach` of a line along `ray` through it.
  void look_around(const ParticleStore& store, Vec3 ray, float reach,
                   const std::function<void(const Particles&)>& look) const;
  void move_to_nearest(const Particles& particles, Vec3 ray);
  void move_with_members(const Particles& particles);
  void choose_members(const Particles& particles);

  Vec3 position_;
  float radius_;
  Domain domain_;
  std::vector<std::uint32_t> members_;  ///< Sorted ids.
  std::size_t chosen_count_ = 0;        ///< How many members there were when they were last chosen.
};

}  // namespace motes

#include "play/tracker.hpp"

#include <algorithm>

#include "core/device_particles.hpp"

namespace motes {

Tracker::Tracker(const ParticleStore& store, const Brush& brush, const Domain& domain)
    : position_(brush.at), radius_(brush.radius), domain_(domain) {
  look_around(store, brush.ray, radius_,
              [&](const Particles& near) { move_to_nearest(near, brush.ray); });
  look_around(store, {}, radius_, [&](const Particles& near) { choose_members(near); });
}

void Tracker::update(const ParticleStore& store) {
  // It moves by up to four radii, and may then choose new members within one more.
  look_around(store, {}, 5 * radius_, [&](const Particles& near) { move_with_members(near); });
}

void Tracker::look_around(const ParticleStore& store, Vec3 ray, float reach,
                          const std::function<void(const Particles&)>& look) const {
  DeviceParticles* device = DeviceParticles::of(store);
  if (device == nullptr) return look(store.read());
  const Brush around{.at = domain_.wrapped(position_), .ray = ray, .radius = 1.01f * reach};
  look(device->fetch(WithinBrush::of(around, domain_)));
}

void Tracker::move_to_nearest(const Particles& particles, Vec3 ray) {
  float min_distance = radius_;
  Vec3 nearest;
  for (std::size_t row = 0; row < particles.size(); ++row) {
    const Vec3 offset = offset_to(particles.position(row));
    const float distance = length(offset - ray * dot(offset, ray));
    if (distance >= min_distance) continue;
    min_distance = distance;
    nearest = offset;
  }
  position_ = position_ + nearest;
}

void Tracker::choose_members(const Particles& particles) {
  members_.clear();
  for (std::size_t row = 0; row < particles.size(); ++row) {
    if (length(offset_to(particles.position(row))) < radius_)
      members_.push_back(particles.ids()[row]);
  }
  std::sort(members_.begin(), members_.end());
  chosen_count_ = members_.size();
}

void Tracker::move_with_members(const Particles& particles) {
  std::vector<std::pair<std::uint32_t, Vec3>> present;
  Vec3 sum;
  for (std::size_t row = 0; row < particles.size(); ++row) {
    const Vec3 offset = offset_to(particles.position(row));
    const std::uint32_t id = particles.ids()[row];
    // A member that has jumped far was respawned.
    if (length(offset) > 4 * radius_ || !std::binary_search(members_.begin(), members_.end(), id))
      continue;
    present.emplace_back(id, offset);
    sum = sum + offset;
  }
  const Vec3 move = sum * (1 / std::max(1.0f, static_cast<float>(present.size())));
  position_ = position_ + move;

  members_.clear();
  for (const auto& [id, offset] : present) {
    if (length(offset - move) < radius_) members_.push_back(id);
  }
  std::sort(members_.begin(), members_.end());
  if (3 * members_.size() <= chosen_count_) choose_members(particles);
}

}  // namespace motes

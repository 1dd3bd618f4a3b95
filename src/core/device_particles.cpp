#include "core/device_particles.hpp"

#include <algorithm>

namespace motes {

WithinBrush WithinBrush::of(const Brush& brush, const Domain& domain) {
  WithinBrush images{{}, brush.ray, brush.radius};
  for (const Vec3 shift : domain.image_shifts()) {
    const Vec3 center = brush.at + shift;
    bool reaches = true;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float depth =
          std::min(center[axis] - domain.box.min[axis], domain.box.max[axis] - center[axis]);
      if (domain.periodic.at(axis) && depth <= -brush.radius) reaches = false;
    }
    if (reaches || shift == Vec3{}) images.centers.push_back(center);
  }
  return images;
}

DeviceParticles* DeviceParticles::of(const ParticleStore& store) {
  DeviceParticles* device = store.device_;
  if (device != nullptr && device->size() < store.size())
    device->upload(store.host_, device->size());
  return device;
}

void DeviceParticles::hand_to(ParticleStore& store) {
  store.host_.resize(size());
  store.host_is_stale_ = size() > 0;
  store.device_ = size() > 0 ? this : nullptr;
}

}  // namespace motes

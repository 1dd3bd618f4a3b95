#include "motes/domain.hpp"

#include "motes/drawing.hpp"

namespace motes {

Vec3 Domain::period() const {
  Vec3 size = box.size();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (!periodic[axis]) size[axis] = 0;
  }
  return size;
}

Vec3 Domain::minimum_image(Vec3 offset) const {
  const Vec3 half = period() * 0.5f;
  return Domain{{half * -1, half}, periodic}.wrapped(offset);
}

Vec3 Domain::wrapped(Vec3 point) const {
  const Vec3 size = period();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (size[axis] > 0)
      point[axis] -= size[axis] * std::floor((point[axis] - box.min[axis]) / size[axis]);
  }
  return point;
}

std::vector<Vec3> Domain::image_shifts() const {
  const auto along = [&](std::size_t axis) {
    const float size = box.size()[axis];
    return periodic[axis] ? std::vector{-size, 0.0f, size} : std::vector{0.0f};
  };
  // Tools act on the images in this order, so it is part of every recording.
  std::vector<Vec3> shifts;
  for (const float x : along(0)) {
    for (const float y : along(1)) {
      for (const float z : along(2)) shifts.push_back({x, y, z});
    }
  }
  return shifts;
}

Domain domain_of(const Drawing& drawing) {
  if (!drawing.bounds) return {};
  return {*drawing.bounds, {drawing.wraps, drawing.wraps, drawing.wraps_z}};
}

}  // namespace motes

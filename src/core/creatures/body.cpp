#include "core/creatures/body.hpp"

#include <algorithm>

namespace motes {
namespace {

/// A gap must be wider than the one at the edge by this share of the world to count. So particles
/// that fill the world stay as they are.
constexpr float min_gap_share = 0.02f;

/// Moves the points below the widest gap along a periodic axis up by one period.
void join_across_edge(std::vector<Vec3>& points, std::size_t axis, float period) {
  std::vector<float> places;
  places.reserve(points.size());
  for (const Vec3 point : points) places.push_back(point[axis]);
  std::ranges::sort(places);
  float widest = places.front() + period - places.back() + min_gap_share * period;
  float first_above = places.front();
  for (std::size_t i = 1; i < places.size(); ++i) {
    if (places[i] - places[i - 1] <= widest) continue;
    widest = places[i] - places[i - 1];
    first_above = places[i];
  }
  for (Vec3& point : points) {
    if (point[axis] < first_above) point[axis] += period;
  }
}

}  // namespace

Body Body::of(const Particles& particles, std::span<const std::uint32_t> ids,
              const Domain& domain) {
  Body body;
  for (std::uint32_t row = 0; row < particles.size(); ++row) {
    if (std::ranges::binary_search(ids, particles.ids()[row])) body.rows.push_back(row);
  }
  std::ranges::sort(body.rows, {}, [&](std::uint32_t row) { return particles.ids()[row]; });
  for (const std::uint32_t row : body.rows) body.positions.push_back(particles.position(row));
  for (std::size_t axis = 0; axis < 3 && !body.rows.empty(); ++axis) {
    if (domain.periodic.at(axis)) join_across_edge(body.positions, axis, domain.period()[axis]);
  }
  return body;
}

Vec3 Body::mean_of(std::span<const Vec3> points) {
  Vec3 mean;
  for (std::size_t axis = 0; axis < 3 && !points.empty(); ++axis) {
    double sum = 0;
    for (const Vec3 point : points) sum += point[axis];
    mean[axis] = static_cast<float>(sum / static_cast<double>(points.size()));
  }
  return mean;
}

Box Body::bounds_of(std::span<const Vec3> points) {
  if (points.empty()) return {};
  Box box{points.front(), points.front()};
  for (const Vec3 point : points) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      box.min[axis] = std::min(box.min[axis], point[axis]);
      box.max[axis] = std::max(box.max[axis], point[axis]);
    }
  }
  return box;
}

Vec3 shift_into(const std::optional<Domain>& closed, const Box& box) {
  Vec3 shift;
  for (std::size_t axis = 0; axis < 3 && closed; ++axis) {
    if (closed->periodic.at(axis)) continue;
    const float least = closed->box.min[axis] - box.min[axis];
    const float most = closed->box.max[axis] - box.max[axis];
    shift[axis] = least <= most ? std::clamp(0.0f, least, most) : least / 2 + most / 2;
  }
  return shift;
}

ParticleIds ids_of(const Particles& particles, std::span<const std::uint32_t> rows) {
  ParticleIds ids;
  ids.reserve(rows.size());
  for (const std::uint32_t row : rows) ids.push_back(particles.ids()[row]);
  std::ranges::sort(ids);
  return ids;
}

Particles copy_rows(const Particles& particles, std::span<const std::uint32_t> rows) {
  Particles copy(particles.dimensions(), particles.column_count());
  copy.resize(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    copy.ids()[i] = particles.ids()[rows[i]];
    for (std::size_t c = 0; c < particles.column_count(); ++c) copy[c][i] = particles[c][rows[i]];
  }
  return copy;
}

}  // namespace motes

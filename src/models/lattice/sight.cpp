#include "models/lattice/sight.hpp"

namespace motes::lattice {

Sight::Sight(Direction heading, double distance, double degrees)
    : ahead_(step_of(heading)),
      distance2_(static_cast<int>(std::min(distance * distance, 2.0 * max_side * max_side))) {
  const double half_turns = degrees / 720;
  const float cosine = on_circle(half_turns).x;
  // The slack keeps cells that lie exactly on an edge inside, whatever the rounding.
  min_cosine2_ = (cosine * std::abs(cosine) - 1e-6f) * static_cast<float>(length2(ahead_));

  const auto include = [&](Vec3 point) {
    unit_area_.min = {std::min(unit_area_.min.x, point.x), std::min(unit_area_.min.y, point.y)};
    unit_area_.max = {std::max(unit_area_.max.x, point.x), std::max(unit_area_.max.y, point.y)};
  };
  for (const double side : {-1, 1}) include(on_circle(heading / 8.0 + side * (half_turns + 2e-4)));
  for (const Cell step : steps) {
    if (length2(step) == 1 && faces(step)) include(center_of(step));
  }
}

Area Sight::area_within(int distance2) const {
  const float reach = std::sqrt(static_cast<float>(distance2)) + 0.5f;
  const auto inward = [&](Vec3 corner) {
    return Cell{static_cast<int>(corner.x * reach), static_cast<int>(corner.y * reach)};
  };
  return {inward(unit_area_.min), inward(unit_area_.max)};
}

std::vector<Sight> sights_of(double distance, double degrees) {
  std::vector<Sight> sights;
  sights.reserve(directions);
  for (Direction heading = 0; heading < directions; ++heading)
    sights.emplace_back(heading, distance, degrees);
  return sights;
}

}  // namespace motes::lattice

// Localized attraction-repulsion, as far as it is the same in two and three dimensions. With r the
// distance to a neighbor and e the direction to it:
//
//   f = (attraction [r <= attraction_range] - repulsion [r <= repulsion_range]) / r^2
//       - collision * max(0, diameter - r)
//   a = sum of (f e + swirl [r <= attraction_range] / r^2 * (-e.y, e.x)) - center_pull * position
//
// Lengths are in world units and time is in steps. Names that end in 2 are squares.

struct Constants {
  float attraction, attraction_range2;
  float repulsion, repulsion_range2;
  float collision, diameter;
  float swirl;
  float min_distance2, reach2;
  float center_pull, friction_decay, max_speed;
  float brush_x, brush_y, brush_z, brush_radius, brush_strength;
  float ray_x, ray_y, ray_z;
  float stir_x, stir_y, stir_radius, stir_strength;
};
uniform Constants k;

mask is_felt(Offset d) { return d.r2 > k.min_distance2 && d.r2 <= k.reach2; }

// f / r
real pull_of(Offset d) {
  real over_r3 = d.over_r * d.over_r * d.over_r;
  real strength = only(d.r2 <= k.attraction_range2, k.attraction) -
                  only(d.r2 <= k.repulsion_range2, k.repulsion);
  real overlap = max(k.diameter * d.over_r - 1.0f, 0.0f);  // As a share of r.
  return only(is_felt(d), strength * over_r3 - k.collision * overlap);
}

// The swirl over r.
real turn_of(Offset d) {
  real over_r3 = d.over_r * d.over_r * d.over_r;
  return only(is_felt(d) && d.r2 <= k.attraction_range2, k.swirl * over_r3);
}

// Along one axis. It is limited so that the square of a near collision's kick stays finite.
real accelerated(real position, real velocity, real force) {
  return limit(k.friction_decay * velocity + force - k.center_pull * position, -1e18f, 1e18f);
}

real brake_at(real speed) { return select(speed > k.max_speed, k.max_speed / speed, 1.0f); }

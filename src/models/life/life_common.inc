// Particle life, as far as it is the same in two and three dimensions. For a neighbor at distance d
// in direction e, with 0 < d < R, and with the pair's strength a, radius R and core radius r0:
//
//   tent:     s = a * max(0, 1 - |d - m| / (m - r0)),  m = (r0 + R) / 2
//   flat:     s = a
//   linear:   s = a * (R - d)
//   lj_sine:  s = clamp(a * f(max(R - d, 0.1)), -force_cap, force_cap)
//             f(x) = lj_b * lj_c^6 / x^12 - lj_b / x^6 + sine_amplitude * sin(x)
//   F = sum of (s - core_strength * max(0, 1 - d / r0)) * e
//
// A pair's coefficients are: 0, a (for the tent, a / (m - r0)); 1, R; 2, core_strength / r0;
// 3, R^2 (for the tent, r0).

struct Constants {
  int law;  // Tent, flat, Lennard-Jones with the exact and with the original sine, and linear.
  float core_strength;
  float lj_twelfth, lj_sixth, sine_amplitude, force_cap;
  float gain, gravity, max_speed, friction_decay, jitter;
  int boundary;  // Wrap, bounce, clamp, open.
  float width, height, depth;
  float last_x, last_y, last_z;  // The largest coordinates inside the world.
  float brush_x, brush_y, brush_z, brush_radius, brush_strength;
  float ray_x, ray_y, ray_z;
  float brush_period_x, brush_period_y, brush_period_z;  // Zero unless it reaches across that edge.
};
uniform Constants k;

// The original program's sine, which is one for only half of each period: it evaluates Taylor's
// polynomial of degree 9 far outside the range where that holds.
real original_sine(real x) {
  real y = x - 6.2831853f * floor(x * 0.15915494f);
  y += select(y > 3.1415927f, -6.2831853f, 3.1415927f);
  real y2 = y * y;
  real series = 1.0f / 120.0f + y2 * (-1.0f / 5040.0f + y2 * (1.0f / 362880.0f));
  return y * (1.0f + y2 * (-1.0f / 6.0f + y2 * series));
}

// Over d, the core and both sides of the tent are straight lines in 1 / d.
real tent_pull(real over_d) {
  real rising = 1.0f - coefficient(3) * over_d;
  real falling = coefficient(1) * over_d - 1.0f;
  return only(falling > 0.0f,
              select(rising < 0.0f, coefficient(2), coefficient(0)) * min(rising, falling));
}

real pair_strength(int law, real d) {
  if (law == 1) return coefficient(0);
  if (law == 4) return coefficient(0) * (coefficient(1) - d);
  real x = max(coefficient(1) - d, 0.1f);
  real over_x2 = 1.0f / (x * x);
  real over_x6 = over_x2 * over_x2 * over_x2;
  real sine = law == 2 ? sine_of_turns(x * 0.15915494f) : original_sine(x);
  real f = (k.lj_twelfth * over_x6 - k.lj_sixth) * over_x6 + k.sine_amplitude * sine;
  return limit(coefficient(0) * f, -k.force_cap, k.force_cap);
}

// The force over d.
real pull_of(int law, Offset d) {
  real over_d = min(d.over_r, 1e15f);  // Finite, so that a zero offset adds zero.
  if (law == 0) return tent_pull(over_d);
  real core = max(k.core_strength * over_d - coefficient(2), 0.0f);
  return only(d.r2 < coefficient(3), pair_strength(law, d.r2 * over_d) * over_d - core);
}

// These two apply the boundary along one axis, at the position x that a step has led to.

real confined_velocity(real velocity, real x, float size) {
  if (k.boundary != 1) return velocity;
  return select(x < 0.0f || x >= size, -velocity, velocity);
}

real confined_position(real x, float size, float last) {
  if (k.boundary == 3) return x;
  if (k.boundary == 0) x = x - size * floor(x / size);
  if (k.boundary == 1) x = min(abs(x), 2.0f * size - abs(x));
  return limit(x, 0.0f, last);
}

real nearest_image(real offset, float size) { return offset - size * floor(offset / size + 0.5f); }

real brake_at(real speed) { return select(speed > k.max_speed, k.max_speed / speed, 1.0f); }

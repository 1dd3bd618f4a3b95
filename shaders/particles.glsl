// Reading, meeting and writing particles, for any law.

#define STORE(column, value) target[column * pass.stride + row] = floatBitsToUint(value)

Particle load_particle(uint row) { return Particle(LOAD_COLUMNS); }

void load_id(uint row) {
  id = LOAD_WORD(COLUMNS);
  key_low = pass.key_low;
  key_high = pass.key_high;
}

void store_particle(uint row, Particle p) {
  STORE_COLUMNS
  target[COLUMNS * pass.stride + row] = id;
}

#if DIMENSIONS == 3
vec3 position_of(Particle p) { return vec3(p.x, p.y, p.z); }
#else
vec3 position_of(Particle p) { return vec3(p.x, p.y, 0.0); }
#endif

bool moves(float layer) {
  vec4 movers = vec4(pass.links[0].y, pass.links[1].y, pass.links[2].y, pass.links[3].y);
  return any(equal(movers, vec4(layer)));
}

#if HAS_PAIRS

layout(std430, binding = 3) buffer Sums { Sum sums[]; };

Sum zero_sum() { return Sum(ZERO_FIELDS); }
Sum added(Sum a, Sum b) { return Sum(ADDED_FIELDS); }

Sum meet(Sum sum, Particle self, Particle other, vec3 seen) {
  vec3 d = seen - position_of(self);
  // The minimum image. A period of zero changes nothing.
  if (pass.period.xyz != vec3(0.0)) {
    vec3 period = vec3(pass.period.xy, DIMENSIONS == 3 ? pass.period.z : 0.0);
    d += period * (vec3(lessThan(d, -0.5 * period)) - vec3(greaterThan(d, 0.5 * period)));
  }
#ifdef SPECIES_COLUMN
  pair_start = (uint(self.species) * pass.table_species + uint(other.species)) * pass.table_coefficients;
#endif
  float r2 = dot(d, d);
  // GLSL leaves inversesqrt(0) undefined.
  float over_r = inversesqrt(max(r2, smallest_normal));
  return interact(sum, self, other, Offset(d.x, d.y, d.z, r2, over_r));
}

#endif

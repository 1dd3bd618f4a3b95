// Reading, meeting and writing particles, for any law. Columns are held as words so that the ids,
// which follow them, never pass through a float. Any scratch columns follow the ids.

layout(std430, binding = 0) readonly buffer Source { uint source[]; };
layout(std430, binding = 1) writeonly buffer Target { uint target[]; };

uint group_number() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }
uint invocation() { return group_number() * GROUP_SIZE + gl_LocalInvocationID.x; }

#define LOAD_WORD(column) source[column * pass.stride + row]
#define LOAD(column) uintBitsToFloat(LOAD_WORD(column))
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
vec3 velocity_of(Particle p) { return vec3(p.vx, p.vy, p.vz); }
#else
vec3 position_of(Particle p) { return vec3(p.x, p.y, 0.0); }
vec3 velocity_of(Particle p) { return vec3(p.vx, p.vy, 0.0); }
#endif

// Precise, so that every shader puts a particle into the same bin.
vec3 seen_at(Particle p) {
  precise vec3 seen = position_of(p);
  if (pass.lead != 0.0) seen += pass.lead * velocity_of(p);
  return seen;
}

#if LAYERED
float layer_of(Particle p) {
  if (p.species == pass.named_species.x) return 0.0;
  return p.species == pass.named_species.y || pass.named_species.y < 0.0 ? 1.0 : 2.0;
}
#else
float layer_of(Particle p) { return 0.0; }
#endif

bool moves(Particle p) {
  vec4 movers = vec4(pass.links[0].y, pass.links[1].y, pass.links[2].y, pass.links[3].y);
  return any(equal(movers, vec4(layer_of(p))));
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
#if HAS_SPECIES
  pair_start = (uint(self.species) * pass.table_species + uint(other.species)) * pass.table_coefficients;
#endif
  float r2 = dot(d, d);
  return interact(sum, self, other, Offset(d.x, d.y, d.z, r2, inversesqrt(r2)));
}

#endif

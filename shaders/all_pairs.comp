// Every particle against one stretch of the others, a tile at a time through shared memory.

// OpenGL promises 32 words of shared memory for each place. A larger particle is read where it is.
#define FITS_TILE (PARTICLE_WORDS <= 28)
#if FITS_TILE
shared Particle tile[GROUP_SIZE];
#endif
shared vec3 tile_seen[GROUP_SIZE];

#if LAYERED
int link_between(Particle self, Particle other) {
  vec2 layers = vec2(layer_of(self), layer_of(other));
  if (pass.links[0].yz == layers) return 0;
  if (pass.links[1].yz == layers) return 1;
  if (pass.links[2].yz == layers) return 2;
  return pass.links[3].yz == layers ? 3 : -1;
}
#else
int link_between(Particle self, Particle other) { return 0; }
#endif

void main() {
  uint lane = gl_LocalInvocationID.x;
  uint split = gl_WorkGroupID.z;
  // Invocations past the end still help to load the tiles.
  uint row = min(invocation(), pass.count - 1u);
  Particle self = load_particle(row);

  Sum sum = zero_sum();
  uint first = (slice * pass.splits + split) * pass.slice_size;
  uint last = min(first + pass.slice_size, pass.count);
  for (uint start = first; start < last; start += GROUP_SIZE) {
    Particle loaded = load_particle(min(start + lane, last - 1u));
#if FITS_TILE
    tile[lane] = loaded;
#endif
    tile_seen[lane] = seen_at(loaded);
    memoryBarrierShared();
    barrier();
    uint size = min(GROUP_SIZE, last - start);
    for (uint i = 0u; i < size; ++i) {
#if FITS_TILE
      Particle other = tile[i];
#else
      Particle other = load_particle(start + i);
#endif
      link = link_between(self, other);
      if (link >= 0 && start + i != row) sum = meet(sum, self, other, tile_seen[i]);
    }
    barrier();
  }

  if (invocation() >= pass.count) return;
  uint place = split * pass.stride + row;
  sums[place] = slice == 0u ? sum : added(sums[place], sum);
}

// Every particle against all others, a tile at a time through shared memory. Several work groups,
// the splits, share the neighbors of one tile of particles.

// OpenGL promises 32 words of shared memory for each place. A larger particle is read where it is.
#define FITS_TILE (PARTICLE_WORDS <= 28)
#if FITS_TILE
shared Particle tile[GROUP_SIZE];
#endif
shared vec4 tile_seen[GROUP_SIZE];  // The last component is the layer.

#if LAYERED
int link_between(vec2 layers) {
  if (pass.links[0].yz == layers) return 0;
  if (pass.links[1].yz == layers) return 1;
  if (pass.links[2].yz == layers) return 2;
  return pass.links[3].yz == layers ? 3 : -1;
}
#else
int link_between(vec2 layers) { return 0; }
#endif

void main() {
  uint lane = gl_LocalInvocationID.x;
  uint split = group_number() % pass.splits;
  uint place = group_number() / pass.splits * GROUP_SIZE + lane;
  // Invocations past the end still help to load the tiles.
  uint row = min(place, pass.count - 1u);
  Particle self = load_particle(row);
  float layer = layer_at(row);

  Sum sum = zero_sum();
  uint turns = end_turn - first_turn;
  uint first = first_turn * pass.splits + split * turns;
  uint last = min(first + turns, pass.count);
  for (uint start = first; start < last; start += GROUP_SIZE) {
    uint loaded = min(start + lane, last - 1u);
#if FITS_TILE
    tile[lane] = load_particle(loaded);
#endif
    tile_seen[lane] = vec4(seen_at(loaded), layer_at(loaded));
    memoryBarrierShared();
    barrier();
    uint size = min(GROUP_SIZE, last - start);
    for (uint i = 0u; i < size; ++i) {
#if FITS_TILE
      Particle other = tile[i];
#else
      Particle other = load_particle(start + i);
#endif
      link = link_between(vec2(layer, tile_seen[i].w));
      if (link >= 0 && start + i != row) sum = meet(sum, self, other, tile_seen[i].xyz);
    }
    barrier();
  }

  if (place >= pass.count) return;
  place += split * pass.stride;
  if (first_turn > 0u) sum = added(sums[place], sum);
  sums[place] = sum;
}

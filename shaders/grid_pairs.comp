// Each sorted particle against the runs of bins within its reach. Its candidates are numbered as
// they come, and a dispatch takes one slice of those numbers.

Particle self;
uint self_row;
Sum total;
uint candidates = 0u;

void meet_bins(uint first_bin, uint end_bin) {
  uint begin = start_of(first_bin);
  uint size = start_of(end_bin) - begin;
  uint window = slice * pass.slice_size;
  uint first = begin + clamp(window, candidates, candidates + size) - candidates;
  uint last = begin + clamp(window + pass.slice_size, candidates, candidates + size) - candidates;
  candidates += size;
  for (uint row = first; row < last; ++row) {
    Particle other = load_particle(row);
    if (row != self_row) total = meet(total, self, other, seen_at(other));
  }
}

void follow_link() {
  float reach = pass.links[link].x;
  vec3 slack = 1e-6 * vec3(pass.cells.xyz);
  ivec3 low = cell_at(position_of(self) - reach, -slack);
  // However narrow the world, no cell is visited twice.
  ivec3 span = min(cell_at(position_of(self) + reach, slack) - low + 1, pass.cells.xyz);
  uint width = uint(pass.cells.x);
  uint first = uint(wrapped(low.x, pass.cells.x));
  uint end = first + uint(span.x);
  for (int i = 0; i < span.y * span.z; ++i) {
    uint bins = row_start(pass.links[link].z, low.y + i % span.y, low.z + i / span.y);
    meet_bins(bins + first, bins + min(end, width));
    if (end > width) meet_bins(bins, bins + end - width);
  }
}

void count_candidates() {
  uint before = atomicAdd(candidates_low, candidates);
  if (before + candidates < before) atomicAdd(candidates_high, 1u);
}

void main() {
  self_row = invocation();
  if (self_row >= pass.count) return;
  self = load_particle(self_row);
  // An `if`, since glslang makes invalid SPIR-V of `?:` on a struct in a buffer.
  total = zero_sum();
  if (slice > 0u) total = sums[self_row];
  for (link = 0; link < int(pass.link_count); ++link) {
    if (pass.links[link].y == layer_of(self)) follow_link();
  }

  if (pass.counting != 0u && slice == 0u) count_candidates();
  if (slice > 0u && candidates <= slice * pass.slice_size) return;  // It was finished before.
  if (candidates > (slice + 1u) * pass.slice_size) {
    sums[self_row] = total;
    ask_for_next_slice();
    return;
  }
  load_id(self_row);
  store_particle(self_row, moves(self) ? advance(self, total) : self);
}

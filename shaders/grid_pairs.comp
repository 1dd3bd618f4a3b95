// Each sorted particle against the runs of bins within its reach. Its candidates are numbered as
// they come, and a dispatch takes one slice of those numbers.

Particle self;
uint self_row;
Sum total;
uint candidates = 0u;

void take_run(int of_link, uint begin, uint end) {
  uint next = candidates + end - begin;
  uint first = begin + clamp(first_turn, candidates, next) - candidates;
  uint last = begin + clamp(end_turn, candidates, next) - candidates;
  candidates = next;
  link = of_link;
  for (uint row = first; row < last; ++row) {
    if (row != self_row) total = meet(total, self, load_particle(row), seen_at(row));
  }
}

void main() {
  self_row = invocation();
  if (self_row >= pass.count) return;
  self = load_particle(self_row);
  // An `if`, since glslang makes invalid SPIR-V of `?:` on a struct in a buffer.
  total = zero_sum();
  if (first_turn > 0u) total = sums[self_row];
  take_runs_of(self_row);

  if (first_turn > 0u && candidates <= first_turn) return;  // It was finished before.
  // The survey has the last word, since the host goes by it: no particle is left unfinished.
  if (candidates > end_turn && most_candidates[self_row / pass.chunk_rows] > end_turn) {
    sums[self_row] = total;
    return;
  }
  load_id(self_row);
  if (moves(layer_at(self_row))) self = advance(self, total);
  store_particle(self_row, self);
}

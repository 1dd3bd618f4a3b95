// Lists the particles by bin, and surveys the loops that grid_gather and grid_pairs will run.

uint candidates = 0u;

void take_run(int of_link, uint begin, uint end) { candidates += end - begin; }

void main() {
  uint row = invocation();
  if (row >= pass.count) return;
  uint begin = start_of(slots[row].x);
  uint end = start_of(slots[row].x + 1u);
  members[begin + slots[row].y] = row;

  take_runs_of(row);
  // The particle may end up anywhere in its bin. Looking first spares nearly all atomic operations.
  for (uint chunk = begin / pass.chunk_rows; chunk * pass.chunk_rows < end; ++chunk) {
    if (largest_bin[chunk] < end - begin) atomicMax(largest_bin[chunk], end - begin);
    if (most_candidates[chunk] < candidates) atomicMax(most_candidates[chunk], candidates);
  }
  if (pass.counting == 0u) return;
  uint before = atomicAdd(candidates_low, candidates);
  if (before + candidates < before) atomicAdd(candidates_high, 1u);
}

// Advances each particle, after adding up any sums that all_pairs.comp left.

void main() {
  uint row = invocation();
  if (row >= pass.count) return;
  Particle self = load_particle(row);
  load_id(row);
#if HAS_PAIRS
  if (!moves(layer_at(row))) return;
  Sum sum = sums[row];
  for (uint split = 1u; split < pass.splits; ++split) {
    sum = added(sum, sums[split * pass.stride + row]);
  }
  store_particle(row, advance(self, sum));
#else
  store_particle(row, advance(self));
#endif
}

void main() {
  uint row = invocation();
  if (row >= pass.count) return;
  Particle self = load_particle(row);
  ivec3 cell = cell_at(seen_at(self), vec3(0.0));
  uint bin = row_start(layer_of(self), cell.y, cell.z) + uint(wrapped(cell.x, pass.cells.x));
  slots[row] = uvec2(bin, atomicAdd(starts[bin], 1u));
}

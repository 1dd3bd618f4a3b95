void main() {
  uint row = invocation();
  if (row >= pass.count) return;
  ivec3 cell = cell_at(seen_at(row), vec3(0.0));
  uint bin = row_start(layer_at(row), cell.y, cell.z) + uint(wrapped(cell.x, pass.cells.x));
  slots[row] = uvec2(bin, atomicAdd(starts[bin], 1u));
}

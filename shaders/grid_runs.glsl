// Finds a particle's candidates, which are runs of the sorted rows.

// The shader that includes this defines it.
void take_run(int of_link, uint begin, uint end);

void follow_link(int followed, vec3 position) {
  float reach = pass.links[followed].x;
  vec3 slack = 1e-6 * vec3(pass.cells.xyz);
  ivec3 low = cell_at(position - reach, -slack);
  // However narrow the world, no cell is visited twice.
  ivec3 span = clamp(cell_at(position + reach, slack) - low + 1, ivec3(1), pass.cells.xyz);
  uint width = uint(pass.cells.x);
  uint first = uint(wrapped(low.x, pass.cells.x));
  uint end = first + uint(span.x);
  for (int z = 0; z < (DIMENSIONS == 3 ? span.z : 1); ++z) {
    for (int y = 0; y < span.y; ++y) {
      uint bins = row_start(pass.links[followed].z, low.y + y, DIMENSIONS == 3 ? low.z + z : 0);
      take_run(followed, start_of(bins + first), start_of(bins + min(end, width)));
      if (end > width) take_run(followed, start_of(bins), start_of(bins + end - width));
    }
  }
}

void take_runs_of(uint row) {
  vec3 position = vector_at(0u, row, pass.stride);
  float layer = layer_at(row);
  for (int each = 0; each < (LAYERED != 0 ? int(pass.link_count) : 1); ++each) {
    if (pass.links[each].y == layer) follow_link(each, position);
  }
}

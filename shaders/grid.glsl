// The grid on the GPU. Its cells repeat in every direction, so it serves wrapped and open worlds
// alike. A step runs grid_count, grid_scan twice, grid_scatter, grid_gather and grid_pairs.

// For each particle its bin, and its place within it.
layout(std430, binding = 5) buffer Slots { uvec2 slots[]; };
// The particles by bin, in no particular order within one.
layout(std430, binding = 6) buffer Members { uint members[]; };
// The longest loops in each chunk of the sorted rows, by which the host cuts the work into slices.
// Mirrored by Survey in src/gpu/gpu_grid.hpp.
layout(std430, binding = 7) coherent buffer Survey {
  uint largest_bin[SURVEY_CHUNKS];
  uint most_candidates[SURVEY_CHUNKS];
  uint candidates_low, candidates_high;  // Of all particles, if they are counted.
};
// Each bin's count, then its start within its scan group; after those, each scan group's start.
layout(std430, binding = 4) buffer Starts { uint starts[]; };

const uint bins_per_scan_group = 4u * GROUP_SIZE;

uint scan_groups() { return pass.bins / bins_per_scan_group + 1u; }
uint group_start_at(uint group) { return scan_groups() * bins_per_scan_group + group; }
uint start_of(uint bin) { return starts[bin] + starts[group_start_at(bin / bins_per_scan_group)]; }

ivec3 cell_at(vec3 point, vec3 slack) {
  precise vec3 place = (point - pass.origin.xyz) * pass.cells_per_unit.xyz + slack;
  return ivec3(floor(clamp(place, -1e9, 1e9)));
}

// The remainder is slow on a GPU, and most cells do not need it.
int wrapped(int cell, int cells) {
  if (cell >= 0 && cell < cells) return cell;
  return cell >= 0 ? cell % cells : cells - 1 - (-1 - cell) % cells;
}

uint row_start(float layer, int y, int z) {
  ivec3 n = pass.cells.xyz;
  return uint(((int(layer) * n.z + wrapped(z, n.z)) * n.y + wrapped(y, n.y)) * n.x);
}

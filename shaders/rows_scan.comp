// A single work group turns the counts of rows_count into starts.

void main() {
  uint groups = (count + GROUP_SIZE - 1u) / GROUP_SIZE;
  uint each = (groups + GROUP_SIZE - 1u) / GROUP_SIZE;
  uint first = gl_LocalInvocationID.x * each;
  uint last = min(first + each, groups);
  uint own = 0u;
  for (uint i = first; i < last; ++i) own += group_starts[i];
  uint total;
  uint start = scan_lanes(own, total);
  for (uint i = first; i < last; ++i) {
    uint selected = group_starts[i];
    group_starts[i] = start;
    start += selected;
  }
}

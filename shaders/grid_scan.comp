// Turns counts into starts in two rounds: each work group scans its own bins and leaves their total,
// and then a single group scans those totals.

uniform bool of_totals;

void main() {
  uint lane = gl_LocalInvocationID.x;
  uint each = of_totals ? (scan_groups() - 1u) / GROUP_SIZE + 1u : 4u;
  uint first = of_totals ? group_start_at(lane * each) : invocation() * each;
  uint last = min(first + each, group_start_at(of_totals ? scan_groups() : 0u));

  uint own = 0u;
  for (uint i = first; i < last; ++i) own += starts[i];
  uint total;
  uint start = scan_lanes(own, total);
  for (uint i = first; i < last; ++i) {
    uint count = starts[i];
    starts[i] = start;
    start += count;
  }
  if (!of_totals && lane == 0u) starts[group_start_at(group_number())] = total;
}

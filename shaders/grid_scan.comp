// Turns counts into starts. In slice 0 each work group scans its own bins and leaves their total;
// in slice 1 a single group scans those totals.

shared uint running[GROUP_SIZE];

// The sum of the values of all lower lanes; `total` is that of every lane.
uint scan_lanes(uint value, out uint total) {
  uint lane = gl_LocalInvocationID.x;
  running[lane] = value;
  for (uint distance = 1u; distance < GROUP_SIZE; distance *= 2u) {
    memoryBarrierShared();
    barrier();
    uint lower = lane >= distance ? running[lane - distance] : 0u;
    barrier();
    running[lane] += lower;
  }
  memoryBarrierShared();
  barrier();
  total = running[GROUP_SIZE - 1u];
  return running[lane] - value;
}

void main() {
  uint lane = gl_LocalInvocationID.x;
  bool of_totals = slice == 1u;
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
  if (!of_totals && lane == 0u && group_number() < scan_groups()) {
    starts[group_start_at(group_number())] = total;
  }
}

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

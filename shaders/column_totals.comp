// Adds up one column in two rounds: each work group its own rows, and then one group their totals.

layout(std430, binding = 3) buffer GroupTotals { float group_totals[]; };
layout(std430, binding = 4) writeonly buffer Totals { float totals[]; };

uniform uint first_word;
uniform uint count;
uniform bool of_groups;
uniform uint result;  // Its place among the totals.

shared float running[GROUP_SIZE];

void main() {
  uint lane = gl_LocalInvocationID.x;
  float own = 0.0;
  if (of_groups) {
    for (uint group = lane; group * GROUP_SIZE < count; group += GROUP_SIZE) own += group_totals[group];
  } else if (invocation() < count) {
    own = uintBitsToFloat(source[first_word + invocation()]);
  }
  running[lane] = own;
  for (uint distance = GROUP_SIZE / 2u; distance > 0u; distance /= 2u) {
    memoryBarrierShared();
    barrier();
    if (lane < distance) running[lane] += running[lane + distance];
  }
  if (lane == 0u && of_groups) totals[result] = running[0];
  if (lane == 0u && !of_groups) group_totals[group_number()] = running[0];
}

// Adds up one column of the particles, a work group at a time. The host adds those totals.

layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = 0) readonly buffer Source { float source[]; };
layout(std430, binding = 3) writeonly buffer Totals { float totals[]; };

uniform uint first_word;
uniform uint count;

shared float running[GROUP_SIZE];

void main() {
  uint lane = gl_LocalInvocationID.x;
  uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  uint row = group * GROUP_SIZE + lane;
  running[lane] = row < count ? source[first_word + row] : 0.0;
  for (uint distance = GROUP_SIZE / 2u; distance > 0u; distance /= 2u) {
    memoryBarrierShared();
    barrier();
    if (lane < distance) running[lane] += running[lane + distance];
  }
  if (lane == 0u && row < count) totals[group] = running[0];
}

// What every compute shader of the stepping has.

layout(local_size_x = GROUP_SIZE) in;

// A dispatch takes a slice of the work: some work groups, and some turns of each one's long loop.
uniform uint first_group;
uniform uint first_turn;
uniform uint end_turn;

uint group_number() { return first_group + gl_WorkGroupID.x; }
uint invocation() { return group_number() * GROUP_SIZE + gl_LocalInvocationID.x; }

// Columns are held as words so that the ids, which follow them, never pass through a float. Any
// scratch columns follow the ids.
layout(std430, binding = 0) readonly buffer Source { uint source[]; };
layout(std430, binding = 1) writeonly buffer Target { uint target[]; };

// The vector in consecutive columns, which are `stride` words apart.
vec3 vector_at(uint first_column, uint row, uint stride) {
  uint x = first_column * stride + row;
  return uintBitsToFloat(
      uvec3(source[x], source[x + stride], DIMENSIONS == 3 ? source[x + 2u * stride] : 0u));
}

const float smallest_normal = 1.17549435e-38;

// Deflects the particles that a pass has just moved. The source has the places where they were.

uniform uint count;
uniform uint stride;

layout(std430, binding = 3) buffer Moved { float moved[]; };

void main() {
  uint row = invocation();
  if (row >= count) return;
  Motion motion = {vec2(moved[row], moved[stride + row]),
                   vec2(moved[2u * stride + row], moved[3u * stride + row])};
  motion = deflected(vector_at(0u, row, stride).xy, motion);
  moved[row] = motion.position.x;
  moved[stride + row] = motion.position.y;
  moved[2u * stride + row] = motion.velocity.x;
  moved[3u * stride + row] = motion.velocity.y;
}

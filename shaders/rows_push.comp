// push_particles of src/core/kit/tools.cpp.

uniform float radius;
uniform float strength;

// A GPU's quotients and roots may be off in their last bits. The two functions here are correctly
// rounded like the CPU's, by long division in whole numbers. Neither result can be a tie.

uint mantissa_of(float x) { return (floatBitsToUint(x) & 0x7fffffu) | 0x800000u; }
int exponent_of(float x) { return int((floatBitsToUint(x) >> 23) & 255u) - 127; }

// From 25 binary digits, of which the first stands for 2^exponent.
float rounded(uint digits, int exponent) {
  if (exponent < -126) return 0.0;
  return uintBitsToFloat((uint(exponent + 126) << 23) + ((digits + 1u) >> 1));
}

// For a positive divisor.
float exact_quotient(float a, float b) {
  if (abs(a) < smallest_normal) return a;
  uint divisor = mantissa_of(b);
  int shift = mantissa_of(a) < divisor ? 1 : 0;
  uint rest = mantissa_of(a) << shift;
  uint digits = 0u;
  for (int i = 0; i < 25; ++i) {
    bool fits = rest >= divisor;
    digits = 2u * digits + uint(fits);
    rest = 2u * (fits ? rest - divisor : rest);
  }
  float size = rounded(digits, exponent_of(a) - exponent_of(b) - shift);
  return a < 0.0 ? -size : size;
}

// Of a positive number.
float exact_root(float x) {
  uint unread = mantissa_of(x) << (7 + (exponent_of(x) & 1));
  uint rest = 0u;
  uint digits = 0u;
  for (int i = 0; i < 25; ++i) {
    rest = (rest << 2) | (unread >> 30);
    unread <<= 2;
    uint trial = 4u * digits + 1u;
    bool fits = rest >= trial;
    digits = 2u * digits + uint(fits);
    if (fits) rest -= trial;
  }
  return rounded(digits, exponent_of(x) >> 1);
}

void main() {
  uint row = invocation();
  if (row >= count) return;
  precise vec3 position = vector_at(0u, row, stride);
  bool moved = false;
  for (int i = 0; i < center_count; ++i) {
    vec3 offset = offset_from(centers[i], position);
    float r2 = dot_product(offset, offset);
    if (!(r2 >= smallest_normal && r2 < radius2)) continue;
    float r = exact_root(r2);
    precise float move = clamp(strength * (1.0 - exact_quotient(r, radius)), -0.5 * r, radius - r);
    position += offset * exact_quotient(move, r);
    if (DIMENSIONS == 2) position.z = 0.0;
    moved = true;
  }
  if (!moved) return;
  for (int axis = 0; axis < DIMENSIONS; ++axis) {
    target[uint(axis) * stride + row] = floatBitsToUint(position[axis]);
  }
}

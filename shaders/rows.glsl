// What the shaders have that select, move and edit rows between two steps. They give the same bits
// as the CPU, so all arithmetic is precise and in the order of src/core/kit/tools.cpp.

uniform uint count;
uniform uint stride;
uniform uint other_stride;  // Of the second buffer, where there is one.

// The alternatives of Selection in src/core/device_particles.hpp.
const int column_equals = 0, within_brush = 1, outside_box = 2;
uniform int selection;
uniform bool inverted;
uniform uint column;
uniform float value;
uniform vec3 centers[27];
uniform int center_count;
uniform vec3 ray;
uniform float radius2;  // The least square whose rounded root is not within the radius.
uniform vec3 box_min, box_max;

layout(std430, binding = 4) buffer Tally {
  uint selected_count;
  uint highest_id;
  uint group_starts[];  // At first, how many each work group selects.
};

float dot_product(vec3 a, vec3 b) {
  precise float product = a.x * b.x + a.y * b.y + a.z * b.z;
  return product;
}

vec3 offset_from(vec3 center, vec3 position) {
  precise vec3 plain = position - center;
  precise vec3 offset = plain - ray * dot_product(plain, ray);
  return offset;
}

bool fits_selection(uint row) {
  if (selection == column_equals) return uintBitsToFloat(source[column * stride + row]) == value;
  vec3 position = vector_at(0u, row, stride);
  if (selection == outside_box) {
    return !(all(greaterThanEqual(position, box_min)) && all(lessThanEqual(position, box_max)));
  }
  for (int i = 0; i < center_count; ++i) {
    vec3 offset = offset_from(centers[i], position);
    if (dot_product(offset, offset) < radius2) return true;
  }
  return false;
}

bool is_selected(uint row) { return row < count && fits_selection(row) != inverted; }

// With its id.
void copy_row(uint from, uint from_stride, uint to, uint to_stride) {
  for (uint c = 0u; c <= COLUMNS; ++c) target[c * to_stride + to] = source[c * from_stride + from];
}

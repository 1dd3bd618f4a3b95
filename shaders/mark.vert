// In the order of Mark::Shape.
const int line = 0, arrow = 1, disc = 2, ring = 3, box = 4;

uniform usamplerBuffer marks;  // Ten words for each Mark.

out vec2 pixel;  // From the mark's middle; for a line, x runs along it.
flat out vec2 half_size;
flat out float half_stroke;
flat out vec4 color;
flat out int shape;

uint word(int index) { return texelFetch(marks, 10 * (gl_VertexID / 6) + index).r; }
float number(int index) { return uintBitsToFloat(word(index)); }

void main() {
  shape = int(word(0));
  vec3 from = vec3(number(1), number(2), number(3));
  vec3 to = vec3(number(4), number(5), number(6));
  float world_radius = number(7);
  float stroke = number(8);
  color = vec4(uvec4(word(9)) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;

  vec3 a = project(from);
  vec3 b = shape == disc || shape == ring ? a : project(to);
  float radius = world_radius * pixels_per_unit / max(a.z, nearest_depth);
  half_stroke = 0.5 * stroke * pixel_scale;

  vec2 axis = vec2(1.0, 0.0);
  vec2 margin = vec2(half_stroke + 1.0);
  if (shape == line || shape == arrow) {
    axis = direction_of(b.xy - a.xy);
    half_stroke = max(half_stroke, radius);
    half_size = vec2(0.5 * distance(a.xy, b.xy), 0.0);
    margin = half_stroke * vec2(1.0, shape == arrow ? 4.5 : 1.0) + 1.0;
  } else {
    half_size = max(shape == box ? 0.5 * abs(b.xy - a.xy) : vec2(radius), half_stroke);
  }
  pixel = corner() * (half_size + margin);
  gl_Position = min(a.z, b.z) > nearest_depth ? clip_of(0.5 * (a.xy + b.xy) + turned(pixel, axis)) : nowhere;
}

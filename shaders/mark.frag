// In the order of Mark::Shape.
const int line = 0, arrow = 1, disc = 2, ring = 3, box = 4;

in vec2 pixel;
flat in vec2 half_size;
flat in float half_stroke;
flat in vec4 color;
flat in int shape;
out vec4 result;

float distance_to_segment(vec2 p, vec2 a, vec2 b) {
  vec2 along = b - a;
  return distance(p, a + along * clamp(dot(p - a, along) / max(dot(along, along), 1e-12), 0.0, 1.0));
}

// How far inside the mark this pixel is.
float depth() {
  if (shape == disc) return half_size.x - length(pixel);
  if (shape == ring) return half_stroke - abs(half_size.x - length(pixel));
  vec2 inside = half_size - abs(pixel);
  if (shape == box) return min(inside.x, inside.y);
  float away = length(min(inside, 0.0));
  if (shape == arrow) {
    vec2 barb = vec2(-1.0, 0.65) * min(5.0 * half_stroke, half_size.x);
    away = min(away, distance_to_segment(vec2(pixel.x, abs(pixel.y)), half_size, half_size + barb));
  }
  return half_stroke - away;
}

void main() { result = vec4(color.rgb, 1.0) * (color.a * clamp(depth() + 0.5, 0.0, 1.0)); }

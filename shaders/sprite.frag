uniform bool darts;

in vec2 pixel;
flat in vec2 half_size;
flat in vec4 color;
out vec4 result;

// How far inside a dart that points along +x and has a notched tail.
float depth_in_dart(vec2 p) {
  p.y = abs(p.y);
  float flank = dot(vec2(half_size.x, 0.0) - p, normalize(vec2(half_size.y, 2.0 * half_size.x)));
  float tail = dot(p + vec2(0.55 * half_size.x, 0.0), normalize(vec2(half_size.y, 0.45 * half_size.x)));
  return min(flank, tail);
}

void main() {
  float depth = darts ? depth_in_dart(pixel) : half_size.x - length(pixel);
  // A darker rim tells overlapping discs apart once they are large enough to have one.
  float rim = 1.0 - clamp(depth / (0.45 * half_size.y), 0.0, 1.0);
  float shade = 1.0 - 0.3 * rim * rim * smoothstep(2.0, 6.0, half_size.y);
  result = vec4(color.rgb * shade, 1.0) * (color.a * clamp(depth + 0.5, 0.0, 1.0));
}

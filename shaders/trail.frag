in vec2 pixel;
flat in vec2 half_size;
flat in vec3 color;
out vec4 result;

void main() {
  // The share of this pixel that the segment covers. Consecutive segments add up to an even thread.
  vec2 cover = max(min(pixel + 0.5, half_size) - max(pixel - 0.5, -half_size), 0.0);
  result = vec4(color * (cover.x * cover.y), 0.0);
}

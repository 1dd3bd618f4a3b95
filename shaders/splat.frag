// Turns the sums of splat.glsl into premultiplied colors.

uniform float gain;

in vec2 uv;  // In pixels from the picture's corner.
out vec4 result;

void main() {
  ivec2 pixel = ivec2(uv);
  if (any(lessThan(pixel, band.xy)) || any(greaterThanEqual(pixel, band.zw))) discard;
  int first_word = first_word_of(pixel);
  vec4 total = vec4(0.0);
  for (int i = 0; i < sum_count; ++i) {
    uint carried = sums[first_word + carries] >> 8 * i & 255u;
    total[i] = (float(carried) * exp2(32.0) + float(sums[first_word + first_sum + i])) / unit;
  }
  if (adds_light) {
    result = total * gain;
    return;
  }

  vec4 top;
  for (int i = 0; i < 4; ++i) top[i] = float(sums[first_word + first_of_top + i] & top_levels) / float(top_levels);
  vec4 others = max(total - amounts_of(top), 0.0);
  float opacity = 1.0 - exp(-max_optical_depth * others.a);
  vec4 below = vec4(min(others.rgb / max(others.a, 1e-9), 1.0), 1.0) * opacity;
  result = mix(below, vec4(top.rgb, 1.0), top.a);
}

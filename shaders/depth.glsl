// What depth does to a figure. Before this file come `is_3d` and projection.glsl.

uniform float eye_distance;
uniform bool has_haze;
uniform float fog;
uniform vec3 fog_color;
uniform vec2 lens;   // The depth share that is in focus, and the widest blur in pixels.
uniform vec2 slice;  // The depth shares between which particles show.

// From 0, half a span before the center, to 1, as far behind it. A fitted scene fills that range.
float depth_share(float depth) { return 0.5 + (depth - 1.0) * eye_distance; }

// Without sorting, far things are translucent instead.
float haze(float depth) { return is_3d && has_haze ? clamp(1.0 - 2.0 * (depth - 1.0), 0.35, 1.0) : 1.0; }

// Fog begins where the slice does, so that the cut is clear.
float fog_at(float depth) {
  return is_3d ? 1.0 - exp(-4.0 * fog * max(depth_share(depth) - max(slice.x, 0.38), 0.0)) : 0.0;
}

float blur_at(float depth) {
  const float sharp_range = 0.06;
  return is_3d ? lens.y * clamp(abs(depth_share(depth) - lens.x) - sharp_range, 0.0, 1.0) : 0.0;
}

// Particles shrink as they leave the slice, so that none pops out of sight.
float share_in_slice(float depth) {
  float share = depth_share(depth);
  return is_3d ? clamp(50.0 * min(share - slice.x, slice.y - share), 0.0, 1.0) : 1.0;
}

// A figure for sprite.glsl: a lit ball.

Figure figure_of(Particle particle) { return dot_of(particle, 0.75); }

vec2 hull_corner(int corner) { return around_circle(corner); }

vec2 reach_of(vec2 half_size) { return half_size + 0.5; }

vec4 paint(vec2 pixel, vec2 half_size, vec4 color, vec2 air) {
  float from_middle = length(pixel);
  vec2 slant = pixel / max(half_size.x, from_middle);
  vec3 normal = vec3(slant, sqrt(max(1.0 - dot(slant, slant), 0.0)));
  // A ball that is tiny or blurred has only its mean color; a highlight on it would flicker.
  float detail = clamp(half_size.x - 0.75, 0.0, 1.0) * max(1.0 - 2.2 * air.y / half_size.x, 0.0);
  vec3 shaded = mix(color.rgb * (0.7 + 0.1 * color.rgb), lit(color.rgb, normal, 0.55), detail);
  return paint_shaded(half_size.x - from_middle, vec4(shaded, color.a), air);
}

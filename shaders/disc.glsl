// A figure for sprite.glsl: a filled circle.

Figure figure_of(Particle particle) { return dot_of(particle, 0.75); }

// A disc fits a smaller triangle than a square does.
vec2 hull_corner(int corner) { return corner == 2 ? vec2(0.0, 2.0) : vec2(corner == 0 ? -1.7321 : 1.7321, -1.0); }

vec2 reach_of(vec2 half_size) { return half_size + 0.5; }

vec4 paint(vec2 pixel, vec2 half_size, vec4 color) {
  return paint_solid(half_size.x - length(pixel), half_size.y, color);
}

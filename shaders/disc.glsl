// A figure for sprite.glsl: a filled circle.

Figure figure_of(Particle particle) { return dot_of(particle, 0.75); }

vec2 hull_corner(int corner) { return around_circle(corner); }

vec2 reach_of(vec2 half_size) { return half_size + 0.5; }

vec4 paint(vec2 pixel, vec2 half_size, vec4 color, vec2 air) {
  return paint_solid(half_size.x - length(pixel), half_size.y, color, air);
}

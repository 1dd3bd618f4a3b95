// A figure for sprite.glsl: an arrowhead with a notched tail, which points along the velocity.

Figure figure_of(Particle particle) {
  Figure dart = dot_of(particle, 1.5);
  vec3 heading = particle.velocity / max(length(particle.velocity), 1e-20);
  vec2 ahead = project(particle.position + heading * particle.radius).xy - dart.middle;
  float foreshortening = length(ahead) / radius_in_pixels(particle, project(particle.position).z);
  dart.axis = direction_of(ahead);
  dart.half_size *= vec2(clamp(foreshortening, 0.45, 1.0), 0.42);
  return dart;
}

vec2 hull_corner(int corner) { return around_square(corner); }

// The soft edge reaches far beyond the sharp tip.
vec2 reach_of(vec2 half_size) { return half_size + vec2(2.0, 0.5); }

vec4 paint(vec2 pixel, vec2 half_size, vec4 color, vec2 air) {
  vec2 p = vec2(pixel.x, abs(pixel.y));
  float flank = dot(vec2(half_size.x, 0.0) - p, normalize(vec2(half_size.y, 2.0 * half_size.x)));
  float tail = dot(p + vec2(0.55 * half_size.x, 0.0), normalize(vec2(half_size.y, 0.45 * half_size.x)));
  return paint_solid(min(flank, tail), half_size.y, color, air);
}

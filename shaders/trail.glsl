// A figure for sprite.glsl: the segment that a particle covered in the last step. It is drawn back
// along the velocity and not from an earlier position, so a wrap or a respawn leaves no streak.

uniform float trail_length;

Figure figure_of(Particle particle) {
  vec3 head = project(particle.position);
  vec3 tail = project(particle.position - trail_length * particle.velocity);
  return Figure(min(head.z, tail.z) > nearest_depth && particle.color.a * particle.radius > 0.0,
                0.5 * (head.xy + tail.xy), direction_of(head.xy - tail.xy),
                vec2(0.5 * distance(head.xy, tail.xy), min(0.5 * radius_in_pixels(particle, head.z), 1e4)),
                vec4(particle.color.rgb, particle.color.a * haze(head.z)));
}

vec2 hull_corner(int corner) { return around_square(corner); }

vec2 reach_of(vec2 half_size) { return half_size + 0.5; }

vec4 paint(vec2 pixel, vec2 half_size, vec4 color) {
  // The share of this pixel that the segment covers. Consecutive segments add up to an even thread.
  vec2 cover = max(min(pixel + 0.5, half_size) - max(pixel - 0.5, -half_size), 0.0);
  return vec4(color.rgb, color.a * cover.x * cover.y);
}

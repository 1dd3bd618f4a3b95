// A figure for sprite.glsl: the segment that a particle covered in the last step. It is drawn back
// along the velocity and not from an earlier position, so a wrap or a respawn leaves no streak.

Figure figure_of(Particle particle) {
  vec3 head = project(particle.position);
  vec3 tail = project(particle.position - trail_length * particle.velocity);
  float true_half_width = min(0.5 * radius_in_pixels(particle, head.z), 1e4);
  // A small picture smears a hairline over a pixel, so a large one must not draw it any finer.
  float half_width = max(true_half_width, 0.5 * (pixel_scale - 1.0));
  float light = particle.color.a * haze(head.z) * (1.0 - fog_at(head.z)) * true_half_width / max(half_width, 1e-30);
  return Figure(min(head.z, tail.z) > nearest_depth && particle.color.a * true_half_width > 0.0,
                0.5 * (head.xy + tail.xy), direction_of(head.xy - tail.xy),
                vec2(0.5 * distance(head.xy, tail.xy), half_width),
                vec4(light_of(particle.color.rgb), light), vec2(0.0));
}

vec2 hull_corner(int corner) { return around_square(corner); }

vec2 reach_of(vec2 half_size) { return half_size + 0.5; }

vec4 paint(vec2 pixel, vec2 half_size, vec4 color, vec2 air) {
  // The share of this pixel that the segment covers. Consecutive segments add up to an even thread.
  vec2 cover = max(min(pixel + 0.5, half_size) - max(pixel - 0.5, -half_size), 0.0);
  return vec4(color.rgb, color.a * cover.x * cover.y);
}

// A figure for sprite.glsl: a stroke of light that tapers and fades back along the velocity.

uniform float streak_steps;

Figure figure_of(Particle particle) {
  particle.radius *= 0.6;
  Figure figure = dot_of(particle, 0.6);
  vec3 tail = project(particle.position - streak_steps * trail_length * particle.velocity);
  vec2 way = tail.z > nearest_depth ? figure.middle - tail.xy : vec2(0.0);
  figure.axis = direction_of(way);
  figure.middle -= 0.5 * way;
  figure.half_size.x += 0.5 * length(way);
  figure.color = vec4(light_of(figure.color.rgb), figure.color.a * (1.0 - figure.air.x));
  return figure;
}

vec2 hull_corner(int corner) { return around_square(corner); }

vec2 reach_of(vec2 half_size) { return half_size + 0.5; }

vec4 paint(vec2 pixel, vec2 half_size, vec4 color, vec2 air) {
  float half_length = half_size.x - half_size.y;
  float along = clamp(pixel.x, -half_length, half_length);
  float toward_head = 1.0 - (half_length - along) / (2.0 * half_length + half_size.y);
  float half_width = half_size.y * (0.3 + 0.7 * toward_head);
  float inside = half_width - length(vec2(pixel.x - along, pixel.y));
  float cover = clamp((inside + 0.5) / (1.0 + 2.0 * air.y), 0.0, min(2.0 * half_width, 1.0));
  return vec4(color.rgb, color.a * cover * toward_head);
}

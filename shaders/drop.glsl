// A figure for sprite.glsl: one particle's share of the density that liquid.frag shades. The sums
// hold the density as their opacity, and the colors weighted by it.

const float drop_reach = 3.5;  // In radii.

Figure figure_of(Particle particle) {
  vec3 place = project(particle.position);
  float true_reach = drop_reach * radius_in_pixels(particle, place.z);
  float reach = clamp(true_reach, 1.5, 1e4);
  float weight = particle.color.a * min(true_reach * true_reach / (reach * reach), 1.0);
  return Figure(place.z > nearest_depth && particle.radius > 0.0, place.xy, vec2(1.0, 0.0), vec2(reach),
                vec4(mix(particle.color.rgb, fog_color, fog_at(place.z)), weight), vec2(0.0));
}

vec2 hull_corner(int corner) { return around_circle(corner); }

vec2 reach_of(vec2 half_size) { return half_size; }

vec4 paint(vec2 pixel, vec2 half_size, vec4 color, vec2 air) {
  float window = max(1.0 - dot(pixel, pixel) / (half_size.x * half_size.x), 0.0);
  return vec4(color.rgb, color.a * window * window * window);
}

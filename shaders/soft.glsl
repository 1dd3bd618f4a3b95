// A figure for sprite.glsl: a point of light with a bright core and a faint surround.

const float soft_reach = 2.4;  // In radii.

Figure figure_of(Particle particle) {
  Figure figure = dot_of(particle, 0.75);
  // The core is never narrower than a pixel can show, and is fainter for that.
  float true_core = 0.4 * figure.half_size.x * figure.half_size.x;
  float core = true_core + 0.2;
  figure.half_size *= soft_reach;
  figure.color = vec4(light_of(figure.color.rgb), figure.color.a * (1.0 - figure.air.x) * sqrt(true_core / core));
  figure.air.y = 1.0 / core;
  return figure;
}

vec2 hull_corner(int corner) { return around_circle(corner); }

vec2 reach_of(vec2 half_size) { return half_size; }

vec4 paint(vec2 pixel, vec2 half_size, vec4 color, vec2 air) {
  float square = dot(pixel, pixel);
  float window = max(1.0 - square / (half_size.x * half_size.x), 0.0);
  return vec4(color.rgb, color.a * window * window / (1.0 + square * air.y));
}

// A particle, and the figure that stands for it in the picture. SpriteColumns puts `tint` and the
// functions that read the columns before this file. After it comes one kind of figure, such as
// disc.glsl, which defines:
//
//   Figure figure_of(Particle)   where it lies
//   vec2 hull_corner(int)        a triangle around it, in units of its half size
//   vec2 reach_of(vec2)          half the sides of the box beyond which it paints nothing
//   vec4 paint(vec2, ...)        the color and opacity of a pixel, which is given from its middle,
//                                for the figure's half size, color and air

uniform float radius;
uniform float trail_length;
uniform bool is_ink;
uniform vec3 accent;
const int by_speed = 0, by_ramp = 1, by_index = 2, by_heading = 3;  // As Sprites::Tint.
uniform vec2 tint_range;
uniform sampler2D palette;

// In a tiled picture, each particle is first moved to its image in one tile that starts at the
// picture's corner, so that the fewest copies of that tile cover it.
uniform vec4 tile;  // Its corner, then its size; the size is zero without tiles.

struct Particle {
  vec3 position;
  vec3 velocity;
  vec4 color;
  float radius;
};

struct Figure {
  bool shown;
  vec2 middle;     // In pixels from the middle of the picture.
  vec2 axis;       // The direction of its own x.
  vec2 half_size;  // In pixels.
  vec4 color;
  vec2 air;        // The share of fog before it, and half the width of its blurred edge in pixels.
};

vec3 color_of(int row, vec3 position, vec3 velocity) {
  float value = tint == by_speed ? length(velocity) : tint_value_of(row);
  float share = (value - tint_range.x) / (tint_range.y - tint_range.x);
  if (tint == by_heading) share = atan(velocity.y, velocity.x + 0.6 * velocity.z + 1e-20) / 6.2831853 + 0.5;
  if (colors_by_depth) share = 1.25 - 1.5 * depth_share(project(position).z);
  float entry = tint == by_index ? value : clamp(share, 0.0, 1.0) * 255.0 + 0.5;
  return accented_of(row) != 0.0 ? accent : texelFetch(palette, ivec2(int(entry), 0), 0).rgb;
}

// Ink is drawn as the light that it takes away.
vec3 light_of(vec3 color) { return is_ink ? 1.0 - color : color; }

Particle particle_in(int place_in_order) {
  int row = row_at(place_in_order);
  vec2 place = vec2(x_of(row), y_of(row));
  if (tile.z > 0.0) place = tile.xy + mod(place - tile.xy, tile.zw);
  vec3 velocity = vec3(vx_of(row), vy_of(row), vz_of(row));
  vec3 position = vec3(place, z_of(row));
  return Particle(position, velocity, vec4(color_of(row, position, velocity), opacity_of(row)),
                  radius * scale_of(row) * share_in_slice(project(position).z));
}

float radius_in_pixels(Particle particle, float depth) {
  return particle.radius * pixels_per_unit / max(depth, nearest_depth);
}

// Half the sides of the upright box around one that is turned with a figure.
vec2 box_around(Figure figure, vec2 half_sides) {
  return abs(figure.axis) * half_sides.x + abs(figure.axis.yx) * half_sides.y;
}

// A figure as wide as the particle. One that is smaller than `min_radius` is drawn fainter instead,
// but never fades out of sight. Out of focus, its light is spread over a wider disc.
Figure dot_of(Particle particle, float min_radius) {
  vec3 place = project(particle.position);
  float true_radius = radius_in_pixels(particle, place.z);
  float drawn_radius = clamp(true_radius, min_radius * pixel_scale, 1e4);
  float faintness = clamp(true_radius / drawn_radius, 0.45, 1.0);
  float blur = blur_at(place.z);
  float spread = max(drawn_radius, blur);
  float softness = 0.7 * min(drawn_radius, blur);
  float opacity = particle.color.a * faintness * haze(place.z) * (drawn_radius * drawn_radius) / (spread * spread);
  return Figure(place.z > nearest_depth && particle.radius > 0.0, place.xy, vec2(1.0, 0.0), vec2(spread + softness),
                vec4(particle.color.rgb, opacity), vec2(fog_at(place.z), softness));
}

// Paints a pixel that lies `inside` pixels within an outline.
vec4 paint_shaded(float inside, vec4 color, vec2 air) {
  if (!is_3d) return vec4(color.rgb, color.a * clamp(inside + 0.5, 0.0, 1.0));
  return vec4(mix(color.rgb, fog_color, air.x), color.a * clamp((inside + 0.5) / (1.0 + 2.0 * air.y), 0.0, 1.0));
}

// The same with a darker rim, which tells overlapping figures apart once they are large enough.
vec4 paint_solid(float inside, float half_width, vec4 color, vec2 air) {
  float rim = 1.0 - clamp(inside / (0.45 * half_width), 0.0, 1.0);
  float shade = 1.0 - 0.3 * rim * rim * smoothstep(2.0, 6.0, half_width / pixel_scale);
  return paint_shaded(inside, vec4(color.rgb * shade, color.a), air);
}

// Of one triangle around the square from (-1, -1) to (1, 1). Setting up triangles is what software
// drivers spend their time on, and a GPU loses nothing by it at these sizes.
vec2 around_square(int corner) { return vec2(corner == 1 ? 3.0 : -1.0, corner == 2 ? 3.0 : -1.0); }

// A circle fits a smaller triangle than a square does.
vec2 around_circle(int corner) { return corner == 2 ? vec2(0.0, 2.0) : vec2(corner == 0 ? -1.7321 : 1.7321, -1.0); }

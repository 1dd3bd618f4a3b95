// One particle's columns and its color, for sprites and trails.

layout(location = 0) in float x;
layout(location = 1) in float y;
layout(location = 2) in float z;
layout(location = 3) in float vx;
layout(location = 4) in float vy;
layout(location = 5) in float vz;
layout(location = 6) in float tint_value;
layout(location = 7) in float opacity;
layout(location = 8) in float scale;
layout(location = 9) in float accented;

uniform float radius;
uniform vec3 accent;
const int by_speed = 0, by_ramp = 1, by_index = 2, by_heading = 3;  // As Sprites::Tint.
uniform int tint;
uniform vec2 tint_range;
uniform sampler2D palette;

// In a tiled picture, each particle is first moved to its image in one tile that starts at the
// picture's corner, so that the fewest copies of that tile cover it.
uniform vec4 tile;  // Its corner, then its size; the size is zero without tiles.

vec3 sprite_position() { return vec3(tile.z > 0.0 ? tile.xy + mod(vec2(x, y) - tile.xy, tile.zw) : vec2(x, y), z); }

// Of one triangle around the square from (-1, -1) to (1, 1). Setting up triangles is what software
// drivers spend their time on, and a GPU loses nothing by it at these sizes.
vec2 around_square() { return vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0); }

vec3 sprite_color() {
  float share = ((tint == by_speed ? length(vec3(vx, vy, vz)) : tint_value) - tint_range.x) /
                (tint_range.y - tint_range.x);
  if (tint == by_heading) share = atan(vy, vx + 0.6 * vz + 1e-20) / 6.2831853 + 0.5;
  float entry = tint == by_index ? tint_value : clamp(share, 0.0, 1.0) * 255.0 + 0.5;
  return accented != 0.0 ? accent : texelFetch(palette, ivec2(int(entry), 0), 0).rgb;
}

// Far things fade into the background. Flat worlds have depth 1 throughout.
float haze(float depth) { return clamp(1.0 - 2.0 * (depth - 1.0), 0.35, 1.0); }

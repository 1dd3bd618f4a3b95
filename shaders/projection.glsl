// From the world to pixels, for everything that is drawn.

uniform mat4 to_pixels;  // Of a point less the center; w is its depth, 1 at the center.
uniform vec3 center;
uniform float pixels_per_unit;
uniform float pixel_scale;  // See Camera::pixel_scale.
uniform vec2 picture;

const float nearest_depth = 0.05;
// A triangle with all corners here has no area. It is within the picture, so it needs no clipping.
const vec4 nowhere = vec4(0.0, 0.0, 0.0, 1.0);

// Pixels from the middle of the picture, and the depth.
vec3 project(vec3 point) {
  vec4 place = to_pixels * vec4(point - center, 1.0);
  return vec3(place.xy / max(place.w, nearest_depth), place.w);
}

vec4 clip_of(vec2 pixel) { return vec4(2.0 * pixel / picture, 0.0, 1.0); }

vec2 direction_of(vec2 offset) {
  float span = length(offset);
  return span > 1e-6 ? offset / span : vec2(1.0, 0.0);
}

vec2 turned(vec2 point, vec2 axis) { return point.x * axis + point.y * vec2(-axis.y, axis.x); }

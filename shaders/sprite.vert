uniform bool darts;

out vec2 pixel;  // From the sprite's middle; for a dart, x runs along it.
flat out vec2 half_size;
flat out vec4 color;

void main() {
  vec3 position = sprite_position();
  vec3 place = project(position);
  float true_radius = radius * scale * pixels_per_unit / max(place.z, nearest_depth);
  // A sprite smaller than a pixel is drawn fainter instead, but never fades out of sight.
  float drawn_radius = clamp(true_radius, darts ? 1.5 : 0.75, 1e4);
  float faintness = clamp(true_radius / drawn_radius, 0.45, 1.0);
  color = vec4(sprite_color(), opacity * faintness * haze(place.z));

  vec2 axis = vec2(1.0, 0.0);
  half_size = vec2(drawn_radius);
  if (darts) {
    vec3 heading = vec3(vx, vy, vz) / max(length(vec3(vx, vy, vz)), 1e-20);
    vec2 ahead = project(position + heading * radius * scale).xy - place.xy;
    axis = direction_of(ahead);
    half_size *= vec2(clamp(length(ahead) / true_radius, 0.45, 1.0), 0.42);
  }
  // A disc fits a smaller triangle than a square does.
  const vec2 around_circle[3] = vec2[](vec2(-1.7321, -1.0), vec2(1.7321, -1.0), vec2(0.0, 2.0));
  pixel = (darts ? around_square() : around_circle[gl_VertexID]) * (half_size + 0.5);
  gl_Position = place.z > nearest_depth && scale > 0.0 ? clip_of(place.xy + turned(pixel, axis)) : nowhere;
}

// The segment that a particle covered in the last step. It is drawn back along the velocity and not
// from an earlier position, so a wrap or a respawn leaves no streak.

uniform float light;
uniform float trail_length;

out vec2 pixel;  // From the segment's middle; x runs along it.
flat out vec2 half_size;
flat out vec3 color;

void main() {
  vec3 head = project(sprite_position());
  vec3 tail = project(sprite_position() - trail_length * vec3(vx, vy, vz));
  float width = radius * scale * pixels_per_unit / max(head.z, nearest_depth) * 0.5;
  half_size = vec2(0.5 * distance(head.xy, tail.xy), min(width, 1e4));
  color = sprite_color() * (light * opacity * haze(head.z));
  pixel = around_square() * (half_size + 0.5);
  vec2 place = 0.5 * (head.xy + tail.xy) + turned(pixel, direction_of(head.xy - tail.xy));
  gl_Position = min(head.z, tail.z) > nearest_depth && opacity * scale > 0.0 ? clip_of(place) : nowhere;
}

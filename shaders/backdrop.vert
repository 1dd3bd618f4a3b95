uniform vec4 place;  // The lower left corner, then the upper right.

out vec2 uv;

void main() {
  uv = 0.5 * corner() + 0.5;
  gl_Position = clip_of(project(vec3(mix(place.xy, place.zw, uv), 0.0)).xy);
}

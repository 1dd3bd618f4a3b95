// One triangle over the whole picture.

uniform vec4 window;  // The part of the texture that it shows: scale, then offset.

out vec2 uv;

void main() {
  vec2 place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  uv = place * window.xy + window.zw;
  gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
}

uniform float gain;
uniform float cover;  // 0 for light, which hides nothing, and otherwise 1.

in vec2 pixel;
flat in vec4 size_and_air;
flat in vec4 color;
out vec4 result;

void main() {
  vec4 painted = paint(pixel, size_and_air.xy, color, size_and_air.zw);
  result = vec4(painted.rgb * gain, cover) * painted.a;
}

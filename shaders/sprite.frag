uniform float gain;

in vec2 pixel;
flat in vec2 half_size;
flat in vec4 color;
out vec4 result;

void main() {
  vec4 painted = paint(pixel, half_size, color);
  result = vec4(painted.rgb * gain, 1.0) * painted.a;
}

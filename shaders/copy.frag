uniform sampler2D image;
uniform float gain;

in vec2 uv;
out vec4 result;

void main() {
  float inside = uv == clamp(uv, 0.0, 1.0) ? 1.0 : 0.0;
  result = vec4(texture(image, uv).rgb * (gain * inside), 0.0);
}

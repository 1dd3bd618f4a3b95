uniform sampler2D image;
uniform float gain;

in vec2 uv;
out vec4 result;

void main() {
  float inside = uv == clamp(uv, 0.0, 1.0) ? 1.0 : 0.0;
  vec3 light = texture(image, uv).rgb * (gain * inside);
  result = vec4(light, max(light.r, max(light.g, light.b)));  // So that glow shows on no background.
}

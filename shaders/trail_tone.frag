// Maps light to color by its strongest channel and keeps the ratios, so bright threads keep their hue.

uniform sampler2D image;
uniform float gain;
uniform vec4 background;  // Premultiplied.

in vec2 uv;
out vec4 result;

void main() {
  vec3 light = texture(image, uv).rgb * (uv == clamp(uv, 0.0, 1.0) ? gain : 0.0);
  float strongest = max(max(light.r, light.g), max(light.b, 1e-6));
  float shown = 1.0 - exp(-strongest);
  result = mix(background, vec4(light / strongest, 1.0), shown);
}

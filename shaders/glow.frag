uniform sampler2D image;
uniform float gain;
uniform float cover;  // 1 lets the halo show where there is no background.

in vec2 uv;
out vec4 result;

void main() {
  vec3 light = texture(image, uv).rgb * gain;
  float strongest = strongest_of(light);
  result = vec4(light + dither_for(strongest), strongest * cover);
}

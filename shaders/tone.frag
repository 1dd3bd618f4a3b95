// Finishes a high-range picture. Its layer holds premultiplied colors, to which light has been added
// without hiding anything. Ink is light in the negative: it has been subtracted from the layer, and
// the picture is inverted before and after.

uniform sampler2D layer;
uniform sampler2D halo;
uniform float glow;
uniform float exposure;
uniform vec4 background;  // Premultiplied.

in vec2 uv;
out vec4 result;

const float knee = 0.7;
const float max_light = 1000.0;

// Leaves light up to the knee as it is, and brings all the rest below 1.
vec3 compressed(vec3 light) {
  vec3 beyond = max(light - knee, 0.0);
  return min(light, knee) + (1.0 - knee) * beyond / (beyond + 1.0 - knee);
}

vec3 tone_mapped(vec3 light) {
  float strongest = max(strongest_of(light), 1e-6);
  if (keeps_hue) return light * compressed(vec3(strongest)) / strongest;
  // As on film, very strong light of any color exposes all three channels.
  return compressed(light + 0.12 * max(strongest - 1.0, 0.0));
}

vec3 negative_if_ink(vec4 color) { return is_ink ? color.a - color.rgb : color.rgb; }

void main() {
  vec4 painted = texelFetch(layer, ivec2(gl_FragCoord.xy), 0);
  vec3 light = clamp(negative_if_ink(painted), 0.0, max_light);
  // Solid things take less of the halo, or it would wash their shading out.
  if (has_glow) light += texture(halo, uv).rgb * (glow * (1.0 - 0.7 * painted.a));
  vec3 shown = tone_mapped(light * exposure);
  float strongest = strongest_of(shown);
  vec3 behind = negative_if_ink(background) * (1.0 - painted.a);
  vec4 picture = vec4(shown + behind * (1.0 - shown), max(background.a, max(painted.a, strongest)));
  result = vec4(negative_if_ink(picture) + dither_for(strongest), picture.a);
}

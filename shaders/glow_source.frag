// What glows: the light above the background, or with a negative gain the ink below it.

uniform sampler2D image;
uniform float gain;
uniform vec3 background;
uniform float paper;  // 1 for a layer of ink; see tone.frag.
uniform vec2 target_pixel;

in vec2 uv;
out vec4 result;

// Without a limit, a pile of particles in one pixel would flood the picture.
const float max_light = 12.0;
// So that rounding does not make the background itself glow.
const float min_light = 0.5 / 255.0;

vec3 light_at(vec2 offset) {
  vec4 texel = texture(image, uv + offset * target_pixel);
  return clamp(gain * (texel.rgb - background - paper * texel.a) - min_light, 0.0, max_light);
}

void main() {
  result = vec4(0.25 * (light_at(vec2(-0.25, -0.25)) + light_at(vec2(0.25, -0.25)) +
                        light_at(vec2(-0.25, 0.25)) + light_at(vec2(0.25, 0.25))), 0.0);
}

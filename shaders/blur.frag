// Four samples between texels. Run on ever smaller pictures and back up, they make a wide blur.

uniform sampler2D image;
uniform float gain;

in vec2 uv;
out vec4 result;

void main() {
  vec2 texel = 1.0 / vec2(textureSize(image, 0));
  vec3 sum = texture(image, uv + texel).rgb + texture(image, uv - texel).rgb +
             texture(image, uv + vec2(texel.x, -texel.y)).rgb + texture(image, uv + vec2(-texel.x, texel.y)).rgb;
  result = vec4(0.25 * gain * sum, 0.0);
}

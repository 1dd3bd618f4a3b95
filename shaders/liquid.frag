// Shades the density that drop.glsl has summed as a surface, which is higher where it is denser.

uniform sampler2D image;
uniform float radius;      // Of a particle. Like the next two, it is in pixels of the density.
uniform float slope_span;
uniform float pixel_size;  // Of the target.

in vec2 uv;
out vec4 result;

// A lone drop has this density at 1.3 of its particle's radius.
const float threshold = 0.64;
const float max_sum = 60000.0;

void main() {
  vec4 sums = min(texture(image, uv), max_sum);
  if (sums.a < 0.25 * threshold) discard;
  vec2 span = slope_span / vec2(textureSize(image, 0));
  vec2 beside = vec2(textureLod(image, uv + vec2(span.x, 0.0), 0.0).a, textureLod(image, uv + vec2(0.0, span.y), 0.0).a);
  vec2 gradient = (min(beside, max_sum) - sums.a) / slope_span;
  float inside = (sums.a - threshold) / max(length(gradient) * pixel_size, 1e-6);

  // The height is the root of the density's logarithm: round at the edge, and still domed within.
  float height = sqrt(max(log(sums.a / threshold), 0.0) + 0.08);
  vec3 normal = normalize(vec3(-1.5 * radius * gradient / (sums.a * height), 1.0));
  result = vec4(lit(sums.rgb / sums.a, normal, 0.6), 1.0) * clamp(inside + 0.5, 0.0, 1.0);
}

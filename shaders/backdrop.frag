uniform sampler2D image;

in vec2 uv;
out vec4 result;

void main() {
  vec4 color = texture(image, uv);
  result = vec4(color.rgb * color.a, color.a);
}

uniform sampler2D image;
uniform float gain;

in vec2 uv;
out vec4 result;

void main() { result = vec4(texture(image, uv).rgb * (uv == clamp(uv, 0.0, 1.0) ? gain : 0.0), 0.0); }

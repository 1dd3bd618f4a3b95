// Less than half a level of noise, so that a smooth gradient shows no bands in 8 bits. It fades out
// with the light, which leaves the empty background its exact color. The pattern is Jorge Jimenez's
// interleaved gradient noise (2014).
float dither_for(float light) {
  float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
  return (noise - 0.5) * min(1.0 / 255.0, 2.0 * light);
}

float strongest_of(vec3 light) { return max(light.r, max(light.g, light.b)); }

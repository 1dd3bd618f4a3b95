// A lamp at the upper left, a little light bounced back from the lower right, and a highlight.
vec3 lit(vec3 color, vec3 normal, float gloss) {
  const vec3 to_lamp = vec3(-0.45, 0.6, 0.66);
  const vec3 halfway = vec3(-0.247, 0.329, 0.911);
  float facing = 0.5 + 0.5 * dot(normal, to_lamp);
  // Shadows are more saturated, as in anything that lets some light in.
  vec3 body = color * mix(0.2 + 0.8 * color, vec3(1.0), facing) * (0.3 + 0.85 * facing * facing);
  float bounce = (1.0 - normal.z) * max(-dot(normal.xy, to_lamp.xy), 0.0);
  float highlight = max(1.0 - 9.0 * (1.0 - dot(normal, halfway)), 0.0);
  highlight *= highlight;
  return min(body + 0.45 * bounce * color + gloss * highlight * highlight, 1.0);
}

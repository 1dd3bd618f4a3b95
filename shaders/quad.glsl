// Of two triangles that fill the square from (-1, -1) to (1, 1), for each six vertices.
vec2 corner() {
  int vertex = gl_VertexID % 6;
  int index = vertex < 3 ? vertex : vertex - 2;
  return vec2(index & 1, index >> 1) * 2.0 - 1.0;
}

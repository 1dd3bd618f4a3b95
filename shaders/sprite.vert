// One triangle for each particle, all in one instance: drivers work on a batch of vertices at a
// time, and many begin a new batch with each instance.

uniform vec2 viewport_share;  // How much of the viewport the picture takes.

out vec2 pixel;  // From the figure's middle, along its axes.
flat out vec4 size_and_air;
flat out vec4 color;

void main() {
  Figure figure = figure_of(particle_in(gl_VertexID / 3));
  vec2 half_size = figure.half_size;
  size_and_air = vec4(half_size, figure.air);
  color = figure.color;
  pixel = hull_corner(gl_VertexID % 3) * (half_size + 0.5);
  bool in_picture = all(lessThan(abs(figure.middle) - box_around(figure, reach_of(half_size)), 0.5 * picture));
  vec2 place = figure.middle + turned(pixel, figure.axis);
  gl_Position = figure.shown && in_picture ? clip_of(place * viewport_share) : nowhere;
}

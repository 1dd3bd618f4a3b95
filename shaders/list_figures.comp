// Writes down the figures of some rows, for the CPU to paint.

layout(local_size_x = group_size) in;

struct Listed {
  vec2 middle;  // From the picture's corner.
  vec2 axis;
  vec2 half_size;
  vec4 color;  // Premultiplied, and zero if the figure is not shown.
};

layout(std430, binding = 0) writeonly buffer List { Listed list[]; };

uniform ivec2 rows;  // The first, then the one beyond the last.

void main() {
  int place = int(gl_GlobalInvocationID.x);
  if (rows.x + place >= rows.y) return;
  Figure figure = figure_of(particle_in(rows.x + place));
  list[place] = Listed(figure.middle + 0.5 * picture, figure.axis, figure.half_size,
                       figure.shown ? vec4(figure.color.rgb, 1.0) * figure.color.a : vec4(0.0));
}

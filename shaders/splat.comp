// Each thread adds one particle's figure to the sums of the pixels that it covers. A group with a
// figure that is too large for one thread adds nothing, and reports how many pixels it would cover.

layout(local_size_x = group_size) in;

layout(std430, binding = 1) writeonly buffer Leftovers { uint leftover_blocks[]; };

uniform ivec2 rows;  // The first, then the one beyond the last.
uniform int first_leftover;
uniform int max_footprint;

shared uint blocks_of_group;
shared uint largest_of_group;

void add_to_pixel(int first_word, vec4 painted, int row) {
  if (!adds_light) {
    uvec4 levels = uvec4(painted * float(top_levels) + 0.5);
    if (levels.a == 0u) return;
    uvec4 keys = uint(row) << top_bits | levels;
    if (atomicMax(sums[first_word + first_of_top + 3], keys.a) <= keys.a) {
      for (int i = 0; i < 3; ++i) atomicMax(sums[first_word + first_of_top + i], keys[i]);
    }
    painted = vec4(levels) / float(top_levels);
  }
  uvec4 amounts = uvec4(amounts_of(painted) * unit + 0.5);
  for (int i = 0; i < sum_count; ++i) {
    bool overflows = atomicAdd(sums[first_word + first_sum + i], amounts[i]) > ~amounts[i];
    if (overflows) atomicAdd(sums[first_word + carries], 1u << 8 * i);
  }
}

void main() {
  if (gl_LocalInvocationIndex == 0u) blocks_of_group = largest_of_group = 0u;
  barrier();

  int row = rows.x + int(gl_GlobalInvocationID.x);
  Figure figure = figure_of(particle_in(min(row, rows.y - 1)));
  vec2 middle = figure.middle + 0.5 * picture;
  vec2 reach = box_around(figure, reach_of(figure.half_size));
  vec2 low = clamp(ceil(middle - reach - 0.5), vec2(0.0), picture);
  vec2 high = clamp(floor(middle + reach + 0.5), vec2(0.0), picture);
  bool shown = row < rows.y && figure.shown && all(lessThan(low, high));
  if (shown) {
    uint footprint = uint(high.x - low.x) * uint(high.y - low.y);
    atomicAdd(blocks_of_group, (footprint + pixels_per_block - 1u) / pixels_per_block);
    atomicMax(largest_of_group, footprint);
  }
  barrier();

  bool left_over = largest_of_group > uint(max_footprint);
  if (gl_LocalInvocationIndex == 0u) leftover_blocks[first_leftover + row / group_size] = left_over ? blocks_of_group : 0u;
  if (left_over || !shown) return;

  ivec2 first = max(ivec2(low), band.xy);
  ivec2 beyond = min(ivec2(high), band.zw);
  vec2 back = vec2(figure.axis.x, -figure.axis.y);
  for (int y = first.y; y < beyond.y; ++y) {
    for (int x = first.x; x < beyond.x; ++x) {
      vec4 painted = paint(turned(vec2(x, y) + 0.5 - middle, back), figure.half_size, figure.color, figure.air);
      if (painted.a > 0.0) add_to_pixel(first_word_of(ivec2(x, y)), clamp(painted, 0.0, 1.0), row);
    }
  }
}

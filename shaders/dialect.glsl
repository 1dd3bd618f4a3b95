// The law language in GLSL, and what every compute shader knows about its pass.

layout(local_size_x = GROUP_SIZE) in;

// Mirrored by PassBlock in src/gpu/pass_block.hpp.
layout(std140, binding = 0) uniform PassBlock {
  uint count;
  uint stride;  // Words from one column to the next.
  uint key_low;
  uint key_high;
  uint table_species;
  uint table_coefficients;
  uint link_count;
  float lead;
  vec4 period;         // The world's size along each periodic axis, else zero.
  vec4 named_species;  // The two with a layer of their own; -1 for none.
  vec4 links[4];       // Reach, the mover's layer, the neighbor's layer.
  vec4 origin;
  vec4 cells_per_unit;
  ivec4 cells;
  uint bins;
  uint slice_size;  // Neighbors that an invocation looks at in one dispatch.
  uint counting;    // Whether to count the candidates.
  uint splits;  // Work groups that share the neighbors of one tile of particles.
} pass;

uniform uint slice;

layout(std430, binding = 2) readonly buffer Table { float table_values[]; };

#define real float
#define mask bool
#define bits uint

// From a particle to a neighbor, with the distance squared and inverted.
struct Offset {
  real x, y, z, r2, over_r;
};

bits id;
uint key_low;
uint key_high;
int link;
uint pair_start;

real select(mask condition, real yes, real no) { return condition ? yes : no; }
real only(mask condition, real value) { return condition ? value : 0.0; }
bits shift_right(bits word, int places) { return word >> places; }
bits to_bits(real whole) { return uint(int(whole)); }
real to_real(bits word) { return float(int(word)); }
float table(int index) { return table_values[index]; }
real coefficient(int index) { return table_values[pair_start + uint(index)]; }

// What a shader knows about its pass.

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
  uint chunk_rows;  // Sorted rows that share an entry of the grid's survey.
  uint counting;    // Whether to count the candidates.
  uint splits;      // Work groups that share the neighbors of one tile of particles.
} pass;

#define LOAD_WORD(column) source[column * pass.stride + row]
#define LOAD(column) uintBitsToFloat(LOAD_WORD(column))

// Where others see a particle. Precise, so that every shader puts it into the same bin.
vec3 seen_at(uint row) {
  precise vec3 seen = vector_at(0u, row, pass.stride);
  if (pass.lead != 0.0) seen += pass.lead * vector_at(uint(DIMENSIONS), row, pass.stride);
  return seen;
}

#if LAYERED
float layer_at(uint row) {
  float species = LOAD(SPECIES_COLUMN);
  if (species == pass.named_species.x) return 0.0;
  return species == pass.named_species.y || pass.named_species.y < 0.0 ? 1.0 : 2.0;
}
#else
float layer_at(uint row) { return 0.0; }
#endif

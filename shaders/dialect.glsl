// The law language in GLSL.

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

// The sums that splat.comp leaves for each pixel of a band of the picture, and splat.frag reads.
// They are integers, so the order in which threads add to them does not matter. Before this file
// come `adds_light` and `words_per_pixel`.
//
// Light simply adds up. Figures that hide each other add their optical depth, and their color
// weighted by it. That gives the exact opacity and a mean color. The topmost figure, which is the one
// in the last row, is also kept by itself, to be laid over the mean of the others.

layout(std430, binding = 0) buffer Sums { uint sums[]; };

uniform ivec4 band;  // Its first pixel, then the one beyond its last, from the picture's corner.

// A pixel's words: one with a byte of carries for each sum; the sums of red, green, blue and depth;
// the topmost figure's red, green, blue and opacity, each in the bits below its row. Light needs only
// the first four.
const int carries = 0, first_sum = 1, first_of_top = 5;
const int sum_count = adds_light ? 3 : 4;

// With its carries a sum has 40 bits, which is enough for all 2^25 particles in one pixel.
const float unit = 32767.0;
const uint top_bits = 7u;
const uint top_levels = (1u << top_bits) - 1u;
const float max_optical_depth = 6.0;  // Less than one part in 255 shows through this.

int first_word_of(ivec2 pixel) {
  return words_per_pixel * ((pixel.y - band.y) * (band.z - band.x) + pixel.x - band.x);
}

// What a painted pixel adds to the sums, from 0 to 1.
vec4 amounts_of(vec4 painted) {
  float weight = adds_light ? painted.a : -log(max(1.0 - painted.a, exp(-max_optical_depth))) / max_optical_depth;
  return vec4(painted.rgb, 1.0) * weight;
}

// What math.law and the GLSL of a rule's stages need besides the law language.

// The total of each scratch column that an earlier stage wrote to be averaged.
layout(std140, binding = 2) uniform ScratchTotals { vec4 scratch_totals[1024]; };

uint bits_of(float value) { return floatBitsToUint(value); }
float real_of(uint word) { return uintBitsToFloat(word); }

// GLSL's own min and max are undefined for what is not a number.
float smaller(float a, float b) {
  precise float result = a < b ? a : b;
  return result;
}

float larger(float a, float b) {
  precise float result = a > b ? a : b;
  return result;
}

// A GPU's division may be off in its last bits, but a quotient of whole numbers must stay whole.
float quotient(float a, float b) {
  precise float rough = a / b;
  precise float whole = roundEven(rough);
  precise float result = whole * b == a ? whole : rough;
  return result;
}

float floor_of_quotient(float a, float b) {
  precise float whole = floor(a / b);
  precise float rest = (a - whole * b) * sign(b);
  precise float result = whole + float(rest >= abs(b)) - float(rest < 0.0);
  return result;
}

// Whether the first neighbor wins a pick against the second.
bool ranks_before(float key, uint own_id, float other_key, uint other_id) {
  precise bool wins = key < other_key || (key == other_key && own_id < other_id);
  return wins;
}

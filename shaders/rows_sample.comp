// Copies the row in the middle of each of `other_stride` equal stretches.

void main() {
  uint place = invocation();
  if (place >= other_stride) return;
  // This is (2 place + 1) count / halves, without overflow.
  uint halves = 2u * other_stride;
  uint odd = 2u * place + 1u;
  copy_row(odd * (count / halves) + odd * (count % halves) / halves, stride, place, other_stride);
}

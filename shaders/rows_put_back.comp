// Copies the rows that rows_compact has taken back to where they came from.

void main() {
  uint place = invocation();
  if (place >= other_stride) return;
  copy_row(place, other_stride, source[(COLUMNS + 1u) * other_stride + place], stride);
}

// Copies the selected rows, in their order, to the start of the second buffer.

uniform bool notes_rows;  // Whether a column after the ids gets the rows that they came from.

void main() {
  uint row = invocation();
  bool selected = is_selected(row);
  uint total;
  uint place = group_starts[group_number()] + scan_lanes(selected ? 1u : 0u, total);
  if (!selected) return;
  copy_row(row, stride, place, other_stride);
  if (notes_rows) target[(COLUMNS + 1u) * other_stride + place] = row;
}

void main() {
  uint row = invocation();
  if (row >= pass.count) return;
  members[start_of(slots[row].x) + slots[row].y] = row;
}

// Copies each particle to its sorted place. The atomic counter's order within a bin differs from
// run to run, so each particle counts the lower rows in its bin instead: the sort is stable.

void main() {
  uint row = invocation();
  if (row >= pass.count) return;
  uint begin = start_of(slots[row].x);
  uint end = start_of(slots[row].x + 1u);
  uint first = begin + slice * pass.slice_size;
  if (first >= end) return;

  uint last = min(end, first + pass.slice_size);
  uint rank = slice == 0u ? 0u : slots[row].y;
  for (uint i = first; i < last; ++i) rank += members[i] < row ? 1u : 0u;
  if (last < end) {
    slots[row].y = rank;
    ask_for_next_slice();
    return;
  }
  for (uint column = 0u; column <= COLUMNS; ++column) {
    target[column * pass.stride + begin + rank] = LOAD_WORD(column);
  }
}

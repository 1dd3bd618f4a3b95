// Copies each particle to its sorted place. The atomic counter's order within a bin differs from
// run to run, so each particle counts the lower rows in its bin instead: the sort is stable.

void main() {
  if (invocation() >= pass.count) return;
  uint row = members[invocation()];
  uint begin = start_of(slots[row].x);
  uint end = start_of(slots[row].x + 1u);
  if (begin + first_turn >= end) return;

  uint last = min(end, begin + end_turn);
  uint rank = first_turn == 0u ? 0u : slots[row].y;
  for (uint i = begin + first_turn; i < last; ++i) rank += members[i] < row ? 1u : 0u;
  if (last < end) {
    slots[row].y = rank;
    return;
  }
  for (uint column = 0u; column <= COLUMNS; ++column) {
    target[column * pass.stride + begin + rank] = LOAD_WORD(column);
  }
}
